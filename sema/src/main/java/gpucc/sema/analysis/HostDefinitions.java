package gpucc.sema.analysis;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.sema.TranslationUnit;
import gpucc.sema.declare.OutOfLine;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Written;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the definitions of host functions by their syntax, since their signatures may name types
 * that device code does not know.
 */
final class HostDefinitions {
  private record Key(int position, Entity parent, List<TemplateArg> arguments) {}

  private final Analyzer sema;
  private final List<HostCodeCollector.HostFunction> functions;
  private final Map<Key, Definition> instances = new HashMap<>();

  HostDefinitions(Analyzer sema, List<Decl> declarations) {
    this.sema = sema;
    HostCodeCollector collector = new HostCodeCollector(sema);
    collector.collect(declarations);
    functions = collector.functions;
  }

  List<TranslationUnit.HostDefinition> find(
      Entity parent, String name, List<TemplateArg> arguments) {
    List<TranslationUnit.HostDefinition> found = new ArrayList<>();
    for (Header header : headersOf(parent, name)) {
      Decl.Function syntax = (Decl.Function) header.declaration();
      boolean isSpecialization = header.parameters().isEmpty() && !arguments.isEmpty();
      if (syntax.body() == null || (!isSpecialization && !fits(header.parameters(), arguments))) {
        continue;
      }
      Key key = new Key(Scope.position(syntax.span()), parent, arguments);
      Definition known = instances.get(key);
      if (known == null) {
        known = new Definition(header, parent, arguments, HostBodyReader.NAME + instances.size());
        instances.put(key, known);
      }
      found.add(known);
    }
    return found;
  }

  private static boolean fits(List<TemplateParameter> parameters, List<TemplateArg> arguments) {
    if (parameters.size() != arguments.size()) return false;
    for (int i = 0; i < parameters.size(); i++) {
      TemplateArg argument = arguments.get(i);
      if (parameters.get(i).isPack()
          ? !(argument instanceof TemplateArg.Pack)
          : parameters.get(i) instanceof TemplateParameter.Type
              != argument instanceof TemplateArg.OfType) {
        return false;
      }
    }
    return true;
  }

  private List<Header> headersOf(Entity parent, String name) {
    List<Header> headers = new ArrayList<>();
    if (parent instanceof SourceClass owner && owner.isTemplated()) {
      sema.classes.define(owner);
      if (owner.definition == null) return headers;
      for (Decl member : Objects.requireNonNull(owner.definition.syntax().members())) {
        if (Written.withoutTemplates(member) instanceof Decl.Function function
            && function.name().text().equals(name)) {
          List<TemplateParameter> own =
              member instanceof Decl.Template it ? it.parameters() : List.of();
          headers.add(new Header(own, function, owner.scope()));
        }
      }
      for (OutOfLine.Bound bound : sema.outOfLine.find(name, owner)) {
        if (bound.declaration() instanceof Decl.Function function) {
          headers.add(
              new Header(
                  Objects.requireNonNullElse(bound.own(), List.of()), function, bound.scope()));
        }
      }
    }
    for (HostCodeCollector.HostFunction function : functions) {
      Decl.Function syntax = function.syntax();
      boolean isMember = !sema.unit.map().classOf(syntax).isEmpty();
      if (syntax.name().text().equals(name)
          && named(function.owner()) == parent
          && isMember == parent instanceof ClassType) {
        Scope scope = sema.lookup.scopeOf(function.owner(), syntax.span());
        headers.add(new Header(function.head(), syntax, scope));
      }
    }
    return headers;
  }

  /** The members of an unnamed namespace count as those of the one around it. */
  private static Entity named(Entity owner) {
    return owner instanceof Namespace && owner.name.isEmpty() && owner.parent != null
        ? named(owner.parent)
        : owner;
  }

  private final class Definition implements TranslationUnit.HostDefinition {
    private final Header header;
    private final Entity parent;
    private final List<TemplateArg> arguments;
    private final String name;
    private @Nullable LocalTypes types;

    Definition(Header header, Entity parent, List<TemplateArg> arguments, String name) {
      this.header = header;
      this.parent = parent;
      this.arguments = arguments;
      this.name = name;
    }

    private SourceFunction.Declaration bound() {
      return new SourceFunction.Declaration(
          (Decl.Function) header.declaration(),
          header.parameters().isEmpty() ? header.scope() : header.bind(arguments));
    }

    @Override
    public @Nullable Entity localType(String type, int namesakes, boolean inLambda) {
      if (types == null) types = new LocalTypes(sema, bound(), name, parent);
      return types.find(type, namesakes, inLambda);
    }

    @Override
    public @Nullable Function declared() {
      try {
        SourceFunction.Declaration bound = bound();
        SourceFunction function =
            sema.definitions.create(bound.syntax(), bound.scope(), parent, header.scope());
        if (!header.parameters().isEmpty()) {
          function.template =
              new SourceTemplate(
                  sema, Template.Kind.FUNCTION, function.name, parent, header.scope(), header);
          function.templateArguments = arguments;
          function.template.pattern();
        }
        return function;
      } catch (SemanticError hostOnly) {
        return null;
      }
    }
  }
}
