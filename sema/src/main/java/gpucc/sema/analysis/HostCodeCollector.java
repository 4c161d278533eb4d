package gpucc.sema.analysis;

import gpucc.frontend.ast.Body;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.SyntaxWalker;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.lex.Token;
import gpucc.sema.TranslationUnit;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.scope.Context;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Lists the stretches of a file that run on the host, without analysing them. */
final class HostCodeCollector {
  /** What surrounds a declaration; {@code head} is its own template's. */
  private record Context(
      Scope namespace, Entity owner, List<TemplateParameter> head, boolean inTemplate) {}

  /** A function's syntax, and the namespace or class whose names it sees. */
  record HostFunction(
      Decl.Function syntax,
      Entity owner,
      List<TemplateParameter> head,
      boolean isTemplated,
      boolean isMember) {
    Body body() {
      return Objects.requireNonNull(syntax.body());
    }
  }

  /** The host and host-device functions that have a body. */
  final List<HostFunction> functions = new ArrayList<>();

  final List<HostFunction> kernelTemplates = new ArrayList<>();
  final List<TranslationUnit.HostCode> outsideFunctions = new ArrayList<>();

  /** The names of the host functions that are explicitly instantiated. */
  final List<String> instantiatedFunctions = new ArrayList<>();

  private final Analyzer sema;
  private final List<TranslationUnit.HostCode> found = new ArrayList<>();

  private int classDepth;

  HostCodeCollector(Analyzer sema) {
    this.sema = sema;
  }

  List<TranslationUnit.HostCode> collect(List<Decl> declarations) {
    visitAll(declarations, new Context(sema.global, sema.global.owner, List.of(), false));
    return found;
  }

  private void visitAll(List<Decl> declarations, Context context) {
    for (Decl declaration : declarations) {
      if (!declaration.span().isBundled()) visit(declaration, context);
    }
  }

  private void visit(Decl declaration, Context context) {
    switch (declaration) {
      case Decl.Namespace namespace -> {
        Scope scope =
            Objects.requireNonNull(sema.declarations.reopen(namespace, context.namespace()));
        visitAll(namespace.members(), new Context(scope, scope.owner, List.of(), false));
      }
      case Decl.Linkage linkage -> visitAll(linkage.members(), context);
      case Decl.Template template ->
          visit(
              template.declaration(),
              new Context(
                  context.namespace(),
                  context.owner(),
                  template.parameters(),
                  context.inTemplate() || !template.parameters().isEmpty()));
      case Decl.Class type when type.members() != null -> {
        classDepth++;
        visitAll(type.members(), inside(type, context));
        classDepth--;
      }
      case Decl.Instantiation(_, _, Decl.Function function)
          when sema.functions.targetOf(function, context.owner()) != Function.Target.KERNEL ->
          instantiatedFunctions.add(function.name().text());
      case Decl.Function function -> visitFunction(function, qualified(function.name(), context));
      case Decl.Variable variable when variable.initializer() != null ->
          add(
              sema.unit.tokensOf(variable.initializer().span()),
              qualified(variable.name(), context),
              "",
              walker -> walker.initializer(variable.initializer()));
      case Decl.Opaque opaque ->
          add(opaque.tokens(), context, "", walker -> walker.declaration(opaque));
      default -> {}
    }
  }

  private Context inside(Decl.Class syntax, Context context) {
    if (!context.inTemplate()) {
      try {
        if (sema.types.resolve(
                new TypeExpr.Named(syntax.span(), syntax.name()),
                sema.lookup.scopeOf(context.owner(), syntax.span()))
            instanceof SourceClass type) {
          sema.classes.requireMembers(type, syntax.span());
          return new Context(context.namespace(), type, List.of(), false);
        }
      } catch (SemanticError unknown) {
        // It is treated like a class template.
      }
    }
    return new Context(context.namespace(), context.owner(), List.of(), context.inTemplate());
  }

  private Context qualified(Name name, Context context) {
    try {
      if (name.isQualified()
          && sema.lookup.qualifier(name, context.namespace()) instanceof Entity owner) {
        return new Context(context.namespace(), owner, context.head(), context.inTemplate());
      }
    } catch (SemanticError unknown) {
      // The qualifier depends on a template parameter or on a host header.
    }
    return context;
  }

  private void visitFunction(Decl.Function function, Context context) {
    Function.Target target = sema.functions.targetOf(function, context.owner());
    if (target == Function.Target.DEVICE) return;
    for (Parameter parameter : function.type().parameters()) {
      Expr value = parameter.defaultValue();
      if (value != null) {
        add(sema.unit.tokensOf(value.span()), context, "", walker -> walker.expression(value));
      }
    }
    boolean isMember = classDepth > 0 || function.name().isQualified();
    HostFunction described =
        new HostFunction(function, context.owner(), context.head(), context.inTemplate(), isMember);
    if (target == Function.Target.KERNEL) {
      if (context.inTemplate()) kernelTemplates.add(described);
    } else if (function.body() != null) {
      functions.add(described);
      add(
          function.body().tokens(),
          context,
          function.name().text(),
          walker -> walker.body(described.body()));
    }
  }

  private void add(
      List<Token> tokens, Context context, String function, Consumer<SyntaxWalker> walk) {
    found.add(
        new TranslationUnit.HostCode(
            tokens, context.owner(), function, walk, context.inTemplate()));
    if (function.isEmpty()) outsideFunctions.add(found.getLast());
  }
}
