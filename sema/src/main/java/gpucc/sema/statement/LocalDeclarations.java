package gpucc.sema.statement;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.declare.ClassBuilder;
import gpucc.sema.declare.Declarations;
import gpucc.sema.declare.TypedefFunctions;
import gpucc.sema.declare.VariableDeclarations;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Enumerator;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.overload.Initialization;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.WrittenArgument;
import gpucc.sema.template.Constants;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Declarations inside function bodies. */
public final class LocalDeclarations {
  private final StatementContext sema;

  LocalDeclarations(StatementContext sema) {
    this.sema = sema;
  }

  /** Records an error and poisons the names, so that their uses add no errors of their own. */
  public void declare(Decl syntax, Scope scope, List<Statement> out) {
    try {
      switch (TypedefFunctions.spelledOut(sema, syntax, scope)) {
        case Decl.Variable variable -> variable(variable, null, scope, out);
        case Decl.Binding binding -> {
          if (binding.initializer() == null) {
            throw Problem.NEEDS_INITIALIZER.at(binding.span(), binding.names().getFirst(), "auto");
          }
          bindings(binding, sema.initialization.analyse(binding.initializer(), scope), scope, out);
        }
        case Decl.Class type when type.isAnonymous() -> anonymousUnion(type, scope, out);
        default -> sema.declarations.declare(syntax, new Declarations.Site(scope));
      }
    } catch (SemanticError error) {
      if (!importsFromStd(syntax)) Objects.requireNonNull(scope.function).errors.add(error);
      // Any use of a constant may need its value.
      if (syntax instanceof Decl.Variable variable
          && (variable.specifiers().has(Specifier.CONSTEXPR)
              || variable.type() instanceof TypeExpr.Qualified)) {
        scope.forget(variable.name().text());
      }
      Declarations.poison(syntax, scope, error);
    }
  }

  /** The host's library has more names than the device's, and only using one is an error. */
  private static boolean importsFromStd(Decl syntax) {
    Name name =
        switch (syntax) {
          case Decl.Using using -> using.name();
          case Decl.UsingDirective directive -> directive.namespace();
          case Decl.NamespaceAlias alias -> alias.target();
          default -> null;
        };
    return name != null
        && !name.qualifiers().isEmpty()
        && name.qualifiers().getFirst().text().equals("std");
  }

  /** Declares the variable of a range-for. */
  void declareFrom(Decl syntax, Typed value, Scope scope, List<Statement> out) {
    if (syntax instanceof Decl.Binding binding) {
      bindings(binding, Initialization.Source.copy(value), scope, out);
    } else {
      variable((Decl.Variable) syntax, value, scope, out);
    }
  }

  private void variable(
      Decl.Variable syntax, @Nullable Typed given, Scope scope, List<Statement> out) {
    Specifiers specifiers = syntax.specifiers();
    String name = syntax.name().text();
    Span span = syntax.span();
    Type type = sema.variables.declaredType(syntax, scope);
    Variable.Memory memory =
        sema.openCl.memoryOfLocal(type, VariableDeclarations.memoryOf(specifiers));
    boolean isExtern = specifiers.has(Specifier.EXTERN);
    if (specifiers.has(Specifier.THREAD_LOCAL)) throw Problem.UNSUPPORTED.at(span, "thread_local");
    if (isExtern && memory != Variable.Memory.SHARED) {
      scope.add(name, external(name, scope, span), span);
      return;
    }
    for (Meaning earlier : scope.declared(name)) {
      if (earlier instanceof Variable known && !isExtern) {
        throw Problem.REDEFINITION.at(span, name).withNote(known.span, Problem.NOTE_PREVIOUS);
      }
      if (earlier instanceof Variable) return;
    }
    boolean isStatic = memory != Variable.Memory.HOST || specifiers.has(Specifier.STATIC);
    Variable variable =
        new Variable(
            name,
            scope.owner,
            span,
            type,
            isStatic ? Variable.Storage.STATIC : Variable.Storage.AUTOMATIC);
    sema.variables.describe(variable, syntax, scope);
    if (isStatic) {
      variable.memory = memory == Variable.Memory.HOST ? Variable.Memory.DEVICE : memory;
      variable.discriminator = sema.unit.discriminator(scope.owner, name);
      variable.isDefined = !isExtern;
      boolean isShared =
          memory != Variable.Memory.SHARED
              && scope.owner instanceof Function function
              && function.linkage == Linkage.INLINE;
      variable.linkage = isExtern ? Linkage.EXTERNAL : isShared ? Linkage.INLINE : Linkage.INTERNAL;
    }
    // Without its type the name is of no use to the statements that follow.
    boolean isDeduced =
        Patterns.hasPlaceholder(type)
            || given != null
            || (type instanceof ArrayType array && array.length() < 0 && !isExtern);
    if (!isDeduced) scope.add(name, variable, span);
    if (given != null) {
      sema.initializers.initialize(variable, Initialization.Source.copy(given), null);
    } else if (isExtern) {
      sema.classes.requireComplete(type.innermostElement(), span);
    } else {
      sema.initializers.initialize(variable, syntax.initializer(), scope);
    }
    if (isDeduced) scope.add(name, variable, span);
    if (isDeduced) sema.constraints.requireOfAuto(syntax.type(), variable.type, scope);
    if (variable.isConstexpr) sema.constants.requireConstant(variable, Problem.CONSTEXPR_VARIABLE);
    if (isStatic) return;
    Typed known = Constants.fold(variable, span);
    if (known != null) variable.setInitializer(known);
    start(variable, scope, out);
  }

  private Variable external(String name, Scope scope, Span span) {
    for (Meaning meaning : scope.namespace().find(name, Scope.EVERYWHERE)) {
      if (meaning instanceof Variable variable) return variable;
    }
    throw Problem.UNSUPPORTED.at(
        span, "a local 'extern' variable that the file does not declare elsewhere");
  }

  private static void start(Variable variable, Scope scope, List<Statement> out) {
    out.add(new Statement.Declare(variable.span, variable));
    if (variable.type.isReference() || variable.type.destructor() != null) {
      Objects.requireNonNull(scope.function).live.add(variable);
    }
  }

  /** Declares a variable without a name, and gives a use of it. */
  Typed hidden(Type type, Operand value, Scope scope, List<Statement> out) {
    Variable variable =
        new Variable("", scope.owner, value.span(), type, Variable.Storage.AUTOMATIC);
    sema.initializers.initialize(variable, Initialization.Source.copy(value), null);
    start(variable, scope, out);
    return Trees.reference(variable, value.span());
  }

  private void anonymousUnion(Decl.Class syntax, Scope scope, List<Statement> out) {
    SourceClass type = sema.classDeclarations.declare(syntax, scope);
    boolean isShared = VariableDeclarations.memoryOf(syntax.specifiers()) == Variable.Memory.SHARED;
    if (!isShared && syntax.specifiers().has(Specifier.STATIC)) {
      throw Problem.UNSUPPORTED.at(syntax.span(), "a static anonymous union");
    }
    Variable whole =
        new Variable(
            "union",
            scope.owner,
            syntax.span(),
            type,
            isShared ? Variable.Storage.STATIC : Variable.Storage.AUTOMATIC);
    if (isShared) whole.memory = Variable.Memory.SHARED;
    whole.discriminator = sema.unit.discriminator(scope.owner, whole.name);
    sema.initializers.initialize(whole, null, scope);
    if (!isShared) start(whole, scope, out);
    for (List<Field> path : ClassBuilder.namedFields(type)) {
      scope.add(
          path.getLast().name,
          new Meanings.Part(whole, object -> sema.names.select(object, path, object.span())),
          syntax.span());
    }
  }

  private void bindings(
      Decl.Binding syntax, Initialization.Source source, Scope scope, List<Statement> out) {
    Span span = syntax.span();
    Variable whole =
        new Variable(
            "",
            scope.owner,
            span,
            sema.types.resolve(syntax.type(), scope),
            Variable.Storage.AUTOMATIC);
    if (!whole.type.isReference()
        && source.single() instanceof Typed value
        && value.type() instanceof ArrayType) {
      whole.type = value.type().qualified(whole.type.qualifiers());
      whole.setInitializer(sema.initialization.memberwise(whole.type, Trees.materialize(value)));
    } else {
      sema.initializers.initialize(whole, source, null);
    }
    start(whole, scope, out);
    Type type = whole.type.nonReference();
    List<Name> names = syntax.names();
    long size = type instanceof ArrayType array ? array.length() : tupleSize(type, span);
    List<Field> fields = size < 0 ? bindableFields(type, span) : List.of();
    if (names.size() != (size < 0 ? fields.size() : size)) {
      throw Problem.BINDING_COUNT.at(span, type, size < 0 ? fields.size() : size, names.size());
    }
    for (int i = 0; i < names.size(); i++) {
      int index = i;
      Meaning meaning;
      if (type instanceof ArrayType) {
        meaning = new Meanings.Part(whole, object -> Trees.element(object, index));
      } else if (size < 0) {
        meaning =
            new Meanings.Part(
                whole,
                object -> sema.names.select(object, List.of(fields.get(index)), object.span()));
      } else {
        meaning = tupleElement(whole, index, scope, out);
      }
      scope.add(names.get(i).text(), meaning, span);
    }
  }

  /** {@code std::tuple_size} of a type, or -1. */
  private long tupleSize(Type type, Span span) {
    SourceTemplate template = sema.lookup.standardTemplate("tuple_size");
    if (template == null) return -1;
    SourceClass size =
        sema.templates.classOf(template, List.of(new TemplateArg.OfType(type.unqualified())));
    List<Meaning> found = size.tryComplete() ? sema.lookup.member(size, "value", span) : List.of();
    if (found.isEmpty()) return -1;
    return found.getFirst() instanceof Variable value
        ? sema.constants.integer(Trees.reference(value, span), "the size of a tuple")
        : found.getFirst() instanceof Enumerator value ? value.value : -1;
  }

  private Type tupleElementType(Type tuple, int index, Span span) {
    SourceTemplate template = sema.lookup.standardTemplate("tuple_element");
    if (template == null) throw Problem.NEEDS_HEADER.at(span, "<utility>");
    SourceClass element =
        sema.templates.classOf(
            template,
            List.of(new TemplateArg.Value(Primitive.SIZE, index), new TemplateArg.OfType(tuple)));
    return sema.types.named(element, Name.of(span, "type").last(), sema.global);
  }

  private Meaning tupleElement(Variable whole, int index, Scope scope, List<Statement> out) {
    Span span = whole.span;
    Typed object = Trees.reference(whole, span);
    if (!(whole.type instanceof ReferenceType reference) || reference.isRvalue()) {
      object = Trees.moved(object);
    }
    List<WrittenArgument> position =
        List.of(new WrittenArgument.Known(span, new TemplateArg.Value(Primitive.SIZE, index)));
    boolean isMember = false;
    for (Meaning meaning :
        sema.lookup.member((SourceClass) object.type().unqualified(), "get", span)) {
      isMember |= meaning instanceof Template;
    }
    Typed value =
        isMember
            ? sema.calls.member(object, "get", position, List.of(), scope)
            : sema.calls.associated("get", position, object, scope);
    Type type = tupleElementType(whole.type.nonReference(), index, span);
    Typed element =
        hidden(ReferenceType.to(type, value.category() != Category.LVALUE), value, scope, out);
    Variable variable = ((Typed.VariableRef) element).variable();
    // To decltype the name is a reference only if the element is one.
    return type.isReference()
        ? variable
        : new Meanings.Part(
            variable, part -> new Typed.Dereference(part.span(), part.type(), Trees.address(part)));
  }

  private static List<Field> bindableFields(Type type, Span span) {
    if (!(type.unqualified() instanceof ClassType record) || record.isUnion) {
      throw Problem.CANNOT_DECOMPOSE.at(span, type);
    }
    List<Field> fields = new ArrayList<>(record.fields);
    fields.removeIf(Field::isPadding);
    for (ClassType.Base base : record.bases) {
      List<Field> inherited = bindableFields(base.type(), span);
      if (!inherited.isEmpty() && !fields.isEmpty()) throw Problem.CANNOT_DECOMPOSE.at(span, type);
      fields.addAll(inherited);
    }
    return fields;
  }
}
