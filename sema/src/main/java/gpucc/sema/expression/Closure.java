package gpucc.sema.expression;

import gpucc.frontend.ast.Body;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.Qualifiers;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.overload.Initialization;
import gpucc.sema.overload.SpecialMembers;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.FunctionContext;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Lambda;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Unit;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A lambda's class and captures. A plain lambda's body is analysed at once and captures as it goes.
 * A generic one's waits for a call, so it captures whatever its tokens name.
 */
final class Closure implements Lambda {

  private final ExpressionContext sema;
  private final Expr.Lambda syntax;
  private final Scope outer;
  private final SourceClass type;
  private final Map<Variable, Field> fields = new HashMap<>();
  private final List<Typed.FieldInit> captures = new ArrayList<>();
  private final Set<Function> convertedOperators = new HashSet<>();
  private @Nullable Field thisField;
  private @Nullable SourceTemplate genericOperator;

  private Closure(ExpressionContext sema, Expr.Lambda syntax, Scope outer) {
    this.sema = sema;
    this.syntax = syntax;
    this.outer = outer;
    this.type = new SourceClass(sema, "", outer, syntax.span());
  }

  static Typed analyse(ExpressionContext sema, Expr.Lambda syntax, Scope scope) {
    if (scope.isPattern) throw new Dependent();
    return new Closure(sema, syntax, scope).build();
  }

  private Typed build() {
    type.closure = this;
    type.isClosure = true;
    type.isAggregate = false;
    type.hasConversionFunctions = capturesNothing();
    type.isPodForLayout = false;
    type.hasDeclaredConstructor = !(sema.unit.isCxx20() && capturesNothing());
    type.discriminator = sema.unit.discriminator(outer.owner, Unit.CLOSURE);
    type.state = SourceClass.State.BEING_DEFINED;
    Scope members = type.openScope(outer);
    Scope inner = outer.child(Scope.Kind.PARAMETERS);
    for (Expr.Capture capture : syntax.captures()) captureExplicitly(capture, inner);
    List<TemplateParameter> invented = new ArrayList<>(syntax.templateParameters());
    Decl.Function operator = callOperator(invented);
    if (invented.isEmpty()) {
      SourceFunction function = sema.definitions.create(operator, inner, type, members);
      function.target = Function.Target.HOST_DEVICE;
      members.add(function.name, function);
      type.closureParameters = function.type.parameters();
      function.body();
      if (!function.errors.isEmpty()) throw function.errors.getFirst().hardened();
      if (capturesNothing()) {
        members.defer(Name.Conversion.TEXT, syntax.span(), () -> declareConversion(function));
      }
    } else {
      SourceTemplate template =
          new SourceTemplate(
              sema,
              Template.Kind.FUNCTION,
              "operator()",
              type,
              members,
              new Header(invented, operator, inner));
      template.target = Function.Target.HOST_DEVICE;
      members.add(template.name, template);
      genericOperator = template;
      type.closureParameters = template.pattern().parameters();
      if (syntax.captureDefault() != Expr.CaptureDefault.NONE) captureMentioned(inner);
    }
    type.state = SourceClass.State.DEFINED;
    type.isComplete = true;
    return new Typed.ClassInit(syntax.span(), type, List.of(), captures);
  }

  /** The declaration of {@code operator()}, with a template parameter for each {@code auto}. */
  private Decl.Function callOperator(List<TemplateParameter> invented) {
    Qualifiers qualifiers =
        new Qualifiers(!syntax.specifiers().has(Specifier.MUTABLE), false, false);
    TypeExpr.Function signature = TypeSyntax.nameAutos(syntax.type(), qualifiers, invented);
    Specifiers specifiers =
        new Specifiers(
            syntax.specifiers().has(Specifier.CONSTEVAL)
                ? syntax.specifiers().keywords()
                : Set.of(Specifier.CONSTEXPR),
            syntax.specifiers().attributes());
    return new Decl.Function(
        syntax.span(),
        specifiers,
        Decl.FunctionKind.ORDINARY,
        signature,
        Name.of(syntax.span(), "operator()"),
        Decl.Definition.BODY,
        new ParsedBody(
            sema.unit.tokensOf(syntax.body().span()),
            new Body.Parsed(List.of(), syntax.body(), false)));
  }

  private record ParsedBody(List<Token> tokens, Body.Parsed parse) implements Body {}

  private void captureExplicitly(Expr.Capture capture, Scope inner) {
    Span span = capture.span();
    if (capture.name().equals("this")) {
      if (outer.thisType == null) throw Problem.NO_THIS.at(span);
      captureThis(outer.thisType, capture.byReference(), span);
    } else if (capture.initializer() != null && capture.isPack()) {
      List<Variable> pack = Packs.expand(outer, span, element -> initialized(capture, element));
      inner.add(capture.name(), new Meanings.VariablePack(pack));
    } else if (capture.initializer() != null) {
      inner.add(capture.name(), initialized(capture, outer));
    } else {
      List<Meaning> found =
          sema.lookup.unqualified(
              capture.name(), outer, Scope.position(span), false, Lookup.Want.ANY);
      if (found.isEmpty() || !capture.isPack()) {
        found = sema.lookup.require(Name.of(span, capture.name()), outer, Lookup.Want.ANY);
      }
      List<Variable> variables = variablesOf(found.getFirst());
      if (variables.isEmpty() && !capture.isPack()) {
        throw Problem.CANNOT_CAPTURE.at(span, capture.name());
      }
      for (Variable variable : variables) capture(variable, capture.byReference(), span);
    }
  }

  private Variable initialized(Expr.Capture capture, Scope scope) {
    Type declared =
        capture.byReference()
            ? new ReferenceType(DependentType.Placeholder.AUTO, false)
            : DependentType.Placeholder.AUTO;
    Initialization.Source source =
        sema.initialization.analyse(Objects.requireNonNull(capture.initializer()), scope);
    Type deduced = sema.deducer.auto(declared, source.single(), null);
    Variable variable =
        new Variable(capture.name(), type, capture.span(), deduced, Variable.Storage.PARAMETER);
    fields.put(
        variable, addField(variable.name, deduced, sema.initialization.from(deduced, source)));
    return variable;
  }

  private static List<Variable> variablesOf(Meaning meaning) {
    if (meaning instanceof Meanings.VariablePack pack) return pack.elements();
    Meaning whole = meaning instanceof Meanings.Part part ? part.whole() : meaning;
    return whole instanceof Variable variable && variable.storage != Variable.Storage.STATIC
        ? List.of(variable)
        : List.of();
  }

  private void captureMentioned(Scope inner) {
    Span span = syntax.body().span();
    Scope scope = inner.child(Scope.Kind.PARAMETERS);
    for (Parameter parameter : syntax.type().parameters()) {
      if (parameter.name() != null) scope.add(parameter.name().text(), type);
    }
    boolean usesThis = false;
    for (Token token : sema.unit.tokensOf(span)) usesThis |= token.is(TokenKind.THIS);
    for (Meaning meaning : sema.names.mentioned(span, scope)) {
      usesThis |=
          Meanings.fieldPath(meaning) != null
              || (Lookup.isFunction(meaning) && ((Entity) meaning).parent instanceof ClassType);
      for (Variable variable : variablesOf(meaning)) {
        try {
          if (!fields.containsKey(variable) && !isConstant(variable)) {
            capture(variable, syntax.captureDefault() == Expr.CaptureDefault.REFERENCE, span);
          }
        } catch (SemanticError error) {
          // The name may mean something else where it stands; if not, its use is refused.
        }
      }
    }
    if (usesThis && thisField == null && outer.thisType != null) {
      captureThis(outer.thisType, true, span);
    }
  }

  private Field capture(Variable variable, boolean byReference, Span span) {
    Typed value = reach(variable, outer.function, span);
    Type own = variable.type.nonReference();
    Field field =
        byReference || own instanceof FunctionType
            ? addField(variable.name, new ReferenceType(value.type(), false), value)
            : addField(variable.name, own, sema.initialization.memberwise(own, value));
    fields.put(variable, field);
    return field;
  }

  private Field captureThis(Type self, boolean byReference, Span span) {
    Typed pointer = reachThis(self, outer.function, span);
    thisField =
        byReference
            ? addField("this", pointer.type(), pointer)
            : addField(
                "this",
                self.unqualified(),
                sema.initialization.memberwise(self.unqualified(), Trees.dereference(pointer)));
    return thisField;
  }

  private Field addField(String name, Type fieldType, Typed value) {
    Field field = new Field(name, type, value.span(), fieldType);
    type.fields.add(field);
    captures.add(new Typed.FieldInit(field, value));
    if (fieldType.innermostElement().unqualified() instanceof SourceClass part) {
      type.isPlain &= part.isPlain;
      type.isTrivialForCalls &= part.isTrivialForCalls;
    }
    return field;
  }

  private static boolean isConstant(Variable variable) {
    return variable.isUsableInConstants()
        && !variable.type.hasMutableField()
        && variable.initializer() != null
        && ConstantEvaluator.readableValueOf(variable) != null;
  }

  /** Whether a use of the variable in this lambda would be one of its own copy. */
  boolean wouldCopy(Variable variable, FunctionContext context) {
    if (variable.storage == Variable.Storage.STATIC || variable.parent == context.function) {
      return false;
    }
    Field field = fields.get(variable);
    return field != null
        ? !field.type.isReference()
        : syntax.captureDefault() == Expr.CaptureDefault.COPY
            && variable.parent instanceof Function
            && variable.span.first() instanceof Token token
            && token.index() < Scope.position(syntax.span());
  }

  private boolean mayCaptureMore() {
    return !type.isComplete && syntax.captureDefault() != Expr.CaptureDefault.NONE;
  }

  private Typed access(Field field, FunctionContext context, Span span) {
    return Trees.member(
        Trees.self(type.qualified(context.function.type.thisQualifiers()), span), field, span);
  }

  /** An automatic variable as seen from a function, which may be a lambda inside its own. */
  static Typed reach(Variable variable, @Nullable FunctionContext context, Span span) {
    if (context != null && variable.parent == context.function) {
      return Trees.reference(variable, span);
    }
    Closure closure = context == null ? null : (Closure) context.closure;
    Field field = closure == null ? null : closure.fields.get(variable);
    if ((field == null || variable.type.isScalar()) && isConstant(variable)) {
      return Trees.reference(variable, span);
    }
    if (context == null || closure == null) throw Problem.OUTER_LOCAL.at(span, variable.name);
    if (field == null && !closure.mayCaptureMore()) {
      throw Problem.NOT_CAPTURED
          .at(span, variable.name)
          .withNote(variable.span, Problem.NOTE_DECLARED_HERE, variable.name);
    }
    return closure.access(
        field != null
            ? field
            : closure.capture(
                variable, closure.syntax.captureDefault() == Expr.CaptureDefault.REFERENCE, span),
        context,
        span);
  }

  /** The {@code this} of the member function around a function, which may be a lambda. */
  static Typed reachThis(Type self, @Nullable FunctionContext context, Span span) {
    Closure closure = context == null ? null : (Closure) context.closure;
    if (context == null || closure == null) return new Typed.This(span, new PointerType(self));
    Field field = closure.thisField;
    if (field == null && !closure.mayCaptureMore()) throw Problem.NOT_CAPTURED.at(span, "this");
    Typed captured =
        closure.access(
            field != null ? field : closure.captureThis(self, true, span), context, span);
    return captured.type().isPointer() ? Trees.load(captured) : Trees.address(captured);
  }

  private boolean capturesNothing() {
    return syntax.captures().isEmpty() && syntax.captureDefault() == Expr.CaptureDefault.NONE;
  }

  @Override
  public void prepareConversion(Type target) {
    if (genericOperator == null
        || !capturesNothing()
        || !(target.unqualified() instanceof PointerType(FunctionType wanted))) {
      return;
    }
    FunctionType signature =
        new FunctionType(
            wanted.result(),
            wanted.parameters(),
            false,
            genericOperator.pattern().thisQualifiers(),
            FunctionType.RefQualifier.NONE);
    SourceFunction operator =
        sema.addresses.withType(
            new Untyped.Overloads(
                syntax.span(), genericOperator.name, List.of(genericOperator), null, null),
            signature);
    if (operator != null && convertedOperators.add(operator)) declareConversion(operator);
  }

  /** Lets a lambda without captures convert to a pointer to a function that calls it. */
  private void declareConversion(SourceFunction operator) {
    Span span = syntax.span();
    FunctionType signature = new FunctionType(operator.type.result(), operator.type.parameters());
    SourceFunction invoker =
        sema.specialMembers.generated(type, Function.Kind.FREE, "__invoke", signature);
    invoker.synthesizer =
        () -> {
          List<Variable> parameters = SpecialMembers.parametersOf(invoker);
          List<Typed> arguments =
              sema.invocations.convertArguments(
                  signature, SpecialMembers.forwarded(parameters, span), span);
          return returning(
              parameters,
              sema.invocations.build(operator, new Typed.Zero(span, type), arguments, false, span));
        };
    FunctionType pointee = signature.withNoexcept(sema.exceptions.isNothrow(operator));
    FunctionType converts =
        new FunctionType(
            new PointerType(pointee),
            List.of(),
            false,
            Qualifier.CONST,
            FunctionType.RefQualifier.NONE);
    SourceFunction conversion =
        sema.specialMembers.generated(
            type, Function.Kind.CONVERSION, Name.Conversion.TEXT, converts);
    conversion.synthesizer =
        () -> returning(List.of(), Trees.address(new Typed.FunctionRef(span, pointee, invoker)));
    type.scope().add(conversion.name, conversion);
  }

  private static FunctionBody returning(List<Variable> parameters, Typed value) {
    return new FunctionBody(
        parameters,
        List.of(),
        List.of(),
        new Statement.Block(value.span(), List.of(new Statement.Return(value.span(), value))));
  }
}
