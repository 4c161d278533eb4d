package gpucc.sema.template;

import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.Qualifiers;
import gpucc.frontend.ast.Tag;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.WrittenArgument;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns written types into canonical ones. */
public final class TypeResolver {
  /** The type of a function, with its parameters declared in {@code scope}. */
  public record Signature(FunctionType type, List<Variable> parameters, Scope scope) {}

  private final TemplateContext sema;

  TypeResolver(TemplateContext sema) {
    this.sema = sema;
  }

  /** Resolves a type that an expression needs: in a pattern, it gives up on a dependent one. */
  public Type resolve(TypeExpr syntax, Scope scope) {
    Type type = pattern(syntax, scope);
    if (scope.isPattern && Patterns.isDependent(type)) throw new Dependent();
    return type;
  }

  /** Resolves a type, which in a pattern may be dependent. */
  public Type pattern(TypeExpr syntax, Scope scope) {
    if (!scope.isPattern) return build(syntax, scope);
    try {
      return build(syntax, scope);
    } catch (Dependent dependent) {
      return sema.terms.opaque(syntax, scope);
    }
  }

  private Type build(TypeExpr syntax, Scope scope) {
    return switch (syntax) {
      case TypeExpr.Builtin builtin -> primitive(builtin.type());
      case TypeExpr.Named(_, Name name) ->
          named(sema.lookup.qualifier(name, scope), name.last(), scope);
      case TypeExpr.Elaborated elaborated -> elaborated(elaborated, scope);
      case TypeExpr.Auto auto ->
          auto.isDecltype()
              ? DependentType.Placeholder.DECLTYPE_AUTO
              : DependentType.Placeholder.AUTO;
      case TypeExpr.Decltype(_, Expr operand, boolean isTypeof) ->
          isTypeof ? typeof(operand, scope) : decltype(operand, scope);
      case TypeExpr.Trait trait -> sema.reader().trait(trait, scope);
      case TypeExpr.Qualified qualified ->
          pattern(qualified.type(), scope).qualified(bits(qualified.qualifiers()));
      case TypeExpr.Attributed attributed -> sema.attributes.apply(attributed, scope);
      case TypeExpr.Pointer(Span span, TypeExpr target) -> {
        Type pointee = pattern(target, scope);
        if (pointee.isReference() || isMemberFunction(pointee)) {
          throw Problem.INVALID_TYPE.at(span, "a pointer to", pointee);
        }
        yield new PointerType(pointee);
      }
      case TypeExpr.Reference(Span span, TypeExpr target, boolean isRvalue) -> {
        Type referent = pattern(target, scope);
        if (referent.isVoid() || isMemberFunction(referent)) {
          throw Problem.INVALID_TYPE.at(span, "a reference to", referent);
        }
        yield ReferenceType.to(referent, isRvalue);
      }
      case TypeExpr.MemberPointer(Span span, Name name, TypeExpr member) -> {
        Type owner = named(sema.lookup.qualifier(name, scope), name.last(), scope).unqualified();
        if (!owner.isClass() && !(owner instanceof DependentType)) {
          throw Problem.NOT_A_SCOPE.at(span, owner);
        }
        Type pointee = pattern(member, scope);
        if (pointee.isReference() || pointee.isVoid()) {
          throw Problem.INVALID_TYPE.at(span, "a pointer to a member of type", pointee);
        }
        yield new MemberPointerType(owner, pointee);
      }
      case TypeExpr.Array array -> array(array, scope);
      case TypeExpr.Function function ->
          sema.exceptions.typeOf(function, signature(function, scope, null));
      case TypeExpr.PackExpansion expansion ->
          throw Problem.MISPLACED_EXPANSION.at(expansion.span());
    };
  }

  private static boolean isMemberFunction(Type type) {
    return type instanceof FunctionType function
        && (function.thisQualifiers() != 0
            || function.refQualifier() != FunctionType.RefQualifier.NONE);
  }

  public static Primitive primitive(BuiltinType type) {
    return Primitive.valueOf(type.name());
  }

  public static int bits(Qualifiers qualifiers) {
    return (qualifiers.isConst() ? Qualifier.CONST : 0)
        | (qualifiers.isVolatile() ? Qualifier.VOLATILE : 0)
        | (qualifiers.isRestrict() ? Qualifier.RESTRICT : 0);
  }

  /** The type that one part of a name stands for, after {@code qualifier}. */
  public Type named(@Nullable Meaning qualifier, Name.Part part, Scope scope) {
    if (part instanceof Name.Decltype(Span span, Expr operand)) {
      return pattern(new TypeExpr.Decltype(span, operand, false), scope);
    }
    if (qualifier instanceof TemplateArg.OfType(Type dependent)) {
      return new DependentType.Member(dependent, part.text(), sema.terms.arguments(part, scope));
    }
    return named(
        sema.lookup.require(qualifier, part, scope, Lookup.Want.TYPE).getFirst(),
        part.arguments(),
        part,
        scope);
  }

  public Type named(
      Meaning meaning, @Nullable List<TemplateArgument> arguments, Name.Part part, Scope scope) {
    Span span = part.span();
    if (arguments == null) {
      Type type = Lookup.typeOf(meaning);
      if (type != null) return type;
      throw (meaning instanceof Template ? Problem.MISSING_TEMPLATE_ARGUMENTS : Problem.NOT_A_TYPE)
          .at(span, part.text());
    }
    List<WrittenArgument> written =
        sema.templateArguments.analyseFor(templateOf(meaning), arguments, scope);
    if (meaning instanceof TemplateArg.Parameter parameter) {
      return new DependentType.Specialization(
          parameter, sema.templateArguments.withoutParameters(written));
    }
    SourceTemplate template = templateOf(meaning);
    if (template == null) throw Problem.NOT_A_TEMPLATE.at(span, part.text());
    return sema.viewedFrom(scope).templates.type(template, written, span);
  }

  /** The template that a name stands for; inside a class template, the class's name does. */
  public static @Nullable SourceTemplate templateOf(Meaning meaning) {
    if (meaning instanceof TemplateArg.OfTemplate(Template template)) {
      return (SourceTemplate) template;
    }
    if (meaning instanceof ClassType type) return (SourceTemplate) type.template;
    return meaning instanceof SourceTemplate template ? template : null;
  }

  private Type elaborated(TypeExpr.Elaborated syntax, Scope scope) {
    Name name = syntax.name();
    if (name.isQualified()
        || name.last().arguments() != null
        || syntax.tag() == Tag.ENUM
        || !sema.lookup.find(null, name.last(), scope, Lookup.Want.TAG).isEmpty()) {
      return named(sema.lookup.qualifier(name, scope), name.last(), scope);
    }
    Scope home = scope;
    while (home.kind != Scope.Kind.NAMESPACE && home.kind != Scope.Kind.BLOCK) {
      home = Objects.requireNonNull(home.parent);
    }
    SourceClass type = new SourceClass(sema, name.text(), home, syntax.span());
    home.add(name.text(), type);
    return type;
  }

  private Type typeof(Expr operand, Scope scope) {
    Operand analysed = sema.reader().operand(operand, scope.unevaluated());
    return analysed instanceof Untyped.TypeName(_, Type type)
        ? type
        : sema.converter().resolve(analysed).type();
  }

  private Type decltype(Expr operand, Scope scope) {
    return decltype(
        operand, sema.converter().resolve(sema.reader().operand(operand, scope.unevaluated())));
  }

  /** What {@code decltype} gives for an expression that was written as {@code syntax}. */
  public static Type decltype(@Nullable Expr syntax, Typed value) {
    if (syntax instanceof Expr.Id || syntax instanceof Expr.Member) {
      if (value instanceof Typed.VariableRef reference) return reference.variable().type;
      if (value instanceof Typed.Member member) {
        boolean isBinding =
            syntax instanceof Expr.Id id && !id.name().text().equals(member.field().name);
        return isBinding ? value.type() : member.field().type;
      }
      return value.type();
    }
    return value.isGlvalue()
        ? new ReferenceType(value.type(), value.category() == Category.XVALUE)
        : value.type();
  }

  private Type array(TypeExpr.Array syntax, Scope scope) {
    Type element = pattern(syntax.element(), scope);
    if (element.isVoid() || element.isReference() || element instanceof FunctionType) {
      throw Problem.INVALID_TYPE.at(syntax.span(), "an array of", element);
    }
    Expr size = syntax.size();
    if (size == null) return new ArrayType(element, ArrayType.UNKNOWN);
    Typed value;
    if (scope.isPattern) {
      WrittenArgument written = sema.templateArguments.analyseOne(size, scope);
      if (written instanceof WrittenArgument.Known(_, TemplateArg length)) {
        return new DependentType.Array(element, length);
      }
      value = Untyped.typed(((WrittenArgument.Expression) written).value());
    } else {
      value = sema.reader().analyse(size, scope.unevaluated());
    }
    long length = sema.constants.integer(value, "the size of an array");
    // An object may have no elements, as in GNU C, but a substitution that gives none fails.
    boolean isSubstituted =
        scope.isTemplated
            && scope.kind == Scope.Kind.PARAMETERS
            && !(size instanceof Expr.IntegerLiteral);
    if (length < (isSubstituted ? 1 : 0)) throw Problem.ARRAY_SIZE.at(size.span(), length);
    return new ArrayType(element, length);
  }

  /** Resolves a function's type. {@code owner} is the class of a non-static member function. */
  public Signature signature(TypeExpr.Function syntax, Scope outer, @Nullable ClassType owner) {
    Scope scope = outer.child(Scope.Kind.PARAMETERS);
    int qualifiers = bits(syntax.qualifiers()) & Qualifier.CV;
    if (owner != null) scope.thisType = owner.qualified(qualifiers);
    Type result = syntax.trailingResult() ? null : pattern(syntax.result(), outer);
    List<Variable> parameters = declareParameters(syntax.parameters(), scope);
    if (result == null) result = pattern(syntax.result(), scope);
    if (result instanceof ArrayType || result instanceof FunctionType) {
      throw Problem.INVALID_TYPE.at(syntax.span(), "a function that returns", result);
    }
    List<Type> types = new ArrayList<>(parameters.size());
    for (Variable parameter : parameters) types.add(parameter.type.unqualified());
    FunctionType.RefQualifier reference =
        FunctionType.RefQualifier.valueOf(syntax.refQualifier().name());
    return new Signature(
        new FunctionType(result, types, syntax.variadic(), qualifiers, reference),
        parameters,
        scope);
  }

  public List<Variable> declareParameters(List<Parameter> written, Scope scope) {
    List<Variable> parameters = new ArrayList<>(written.size());
    for (Parameter parameter : written) {
      Meaning meaning;
      if (parameter.isPack()) {
        List<Variable> pack =
            Packs.expand(
                scope,
                parameter.span(),
                element -> {
                  Variable variable = parameter(parameter, element);
                  if (Packs.staysExpansion(element)) {
                    variable.type = new DependentType.Expansion(variable.type.unqualified());
                  }
                  return variable;
                });
        for (Variable element : pack) element.discriminator = parameters.size();
        parameters.addAll(pack);
        meaning = new Meanings.VariablePack(pack);
      } else {
        Variable variable = parameter(parameter, scope);
        // A typedef of void spells an empty list.
        if (variable.type.isVoid() && written.size() == 1 && !scope.isTemplated) break;
        if (variable.type.isVoid()) {
          throw Problem.INVALID_TYPE.at(parameter.span(), "a parameter of type", variable.type);
        }
        variable.discriminator = parameters.size();
        parameters.add(variable);
        meaning = variable;
      }
      Name name = parameter.name();
      if (name == null) continue;
      if (!scope.declared(name.text()).isEmpty()) {
        throw Problem.REDEFINITION.at(name.span(), name.text());
      }
      scope.add(name.text(), meaning);
    }
    return parameters;
  }

  private Variable parameter(Parameter syntax, Scope scope) {
    Name name = syntax.name();
    Type type = decayParameter(syntax.type(), scope);
    return new Variable(
        name == null ? "" : name.text(),
        scope.owner,
        syntax.span(),
        type,
        Variable.Storage.PARAMETER);
  }

  private Type decayParameter(TypeExpr syntax, Scope scope) {
    if (syntax instanceof TypeExpr.Array array) {
      return new PointerType(pattern(array.element(), scope));
    }
    Type type = pattern(syntax, scope);
    if (type instanceof ArrayType array) return new PointerType(array.element());
    if (type.unqualified() instanceof DependentType.Array array) {
      return new PointerType(array.element());
    }
    return type instanceof FunctionType ? new PointerType(type) : type;
  }
}
