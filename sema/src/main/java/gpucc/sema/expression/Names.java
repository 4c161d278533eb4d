package gpucc.sema.expression;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Enumerator;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.TypePrinter;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.FunctionContext;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.SourceVariable;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Unit;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.Written;
import gpucc.sema.scope.WrittenArgument;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names in expressions, member accesses and {@code this}. */
public final class Names {
  private final ExpressionContext sema;

  Names(ExpressionContext sema) {
    this.sema = sema;
  }

  /** With {@code isAddress} the name follows {@code &}, and may give a pointer to a member. */
  public Operand resolve(Name name, Scope scope, boolean isAddress) {
    Span span = name.span();
    Meaning qualifier = sema.lookup.qualifier(name, scope);
    FunctionContext function = scope.function;
    if (qualifier == null && function != null && Written.isFunctionName(name.text())) {
      return Expressions.string(
          span,
          name.text().equals("__PRETTY_FUNCTION__")
              ? TypePrinter.declaration(function.function)
              : function.function.name,
          Primitive.CHAR);
    }
    List<Meaning> found = sema.lookup.require(qualifier, name.last(), scope, Lookup.Want.ANY);
    Meaning meaning = found.getFirst();
    SourceClass named = qualifier instanceof SourceClass type ? type : null;
    List<Field> path = Meanings.fieldPath(meaning);
    if (path == null) {
      return ofMeaning(
          found,
          name,
          named,
          isAddress ? null : namedBase(qualifier, found, scope, span),
          scope,
          isAddress);
    }
    refuseArguments(name);
    SourceClass owner = (SourceClass) path.getFirst().owner;

    if (isAddress && named != null) {
      sema.access.checkOnObject(path.getFirst(), named, scope, span);
      if (path.size() > 1 || path.getFirst().isBitField() || path.getFirst().type.isReference()) {
        throw Problem.NO_ADDRESS.at(span);
      }
      return new Typed.MemberPointer(
          span, new MemberPointerType(owner, path.getFirst().type), path.getFirst());
    }
    if (scope.thisType != null && sema.classes.distance(scope.thisType, owner) >= 0) {
      Typed self = Trees.dereference(thisPointer(scope, span));
      sema.access.checkThrough(path.getFirst(), self, named, scope, span);
      return select(
          named != null && sema.classes.distance(self.type(), named) >= 0
              ? sema.classes.toBase(self, named)
              : self,
          path,
          span);
    }
    if (!scope.isUnevaluated) throw Problem.NEEDS_OBJECT.at(span, name.text());
    sema.access.checkNamed(path.getFirst(), named != null ? named : owner, scope, span);
    return select(Trees.imagined(new ReferenceType(owner, false), span), path, span);
  }

  /** In {@code Base::method()}, {@code *this} as that base, which may settle an ambiguity. */
  private @Nullable Typed namedBase(
      @Nullable Meaning qualifier, List<Meaning> found, Scope scope, Span span) {
    if (!(qualifier instanceof ClassType named)
        || scope.thisType == null
        || sema.classes.distance(scope.thisType, named) <= 0) {
      return null;
    }
    for (Meaning meaning : found) {
      if (!(meaning instanceof Function function)
          || !function.hasThis()
          || function.parent == named) {
        return null;
      }
    }
    return sema.classes.toBase(Trees.dereference(thisPointer(scope, span)), named);
  }

  public Typed select(Typed object, List<Field> path, Span span) {
    Typed result = sema.classes.toBase(object, path.getFirst().owner);
    for (Field field : path) result = Trees.member(result, field, span);
    return result;
  }

  /** What a name other than a field's stands for. */
  private Operand ofMeaning(
      List<Meaning> found,
      Name name,
      @Nullable SourceClass qualifier,
      @Nullable Typed object,
      Scope scope,
      boolean isAddress) {
    Meaning meaning = found.getFirst();
    Span span = name.span();
    List<TemplateArgument> written = name.last().arguments();
    if (Lookup.isFunction(meaning)) {
      List<WrittenArgument> explicit =
          written == null ? null : sema.templateArguments.analyse(written, scope);
      return new Untyped.Overloads(
          span, name.text(), found, explicit, object, qualifier, isAddress);
    }
    if (meaning instanceof Variable || meaning instanceof Enumerator) refuseArguments(name);
    if (meaning instanceof Entity entity) {
      if (object != null) sema.access.checkThrough(entity, object, qualifier, scope, span);
      else if (qualifier != null) {
        sema.access.checkNamed(entity, qualifier, scope, span);
      }
    }
    Operand result =
        switch (meaning) {
          case Variable variable -> variable(variable, scope, span);
          case Enumerator constant ->
              new Typed.IntegerConstant(span, constant.type, constant.value);
          case Meanings.Part part -> part.select().from(variable(part.whole(), scope, span));
          case SourceTemplate template
              when template.kind == Template.Kind.VARIABLE && written != null ->
              variable(
                  sema.templates.variable(
                      template, sema.templates.fullArguments(template, written, scope, span), span),
                  scope,
                  span);
          case SourceTemplate concept
              when concept.kind == Template.Kind.CONCEPT && written != null ->
              Trees.bool(
                  span,
                  sema.constraints.satisfies(
                      concept, sema.templates.fullArguments(concept, written, scope, span), span));
          case SourceTemplate template when written == null ->
              new Untyped.TemplateName(span, template);
          case TemplateArg.Value _,
              TemplateArg.Address _,
              TemplateArg.Compound _,
              TemplateArg.Opaque _,
              TemplateArg.Parameter _ ->
              sema.templateArguments.expression((TemplateArg) meaning, span);
          case Namespace namespace -> throw Problem.NOT_A_VALUE.at(span, namespace);
          default -> {
            Type type = sema.types.named(meaning, written, name.last(), scope);
            if (Patterns.isDependent(type)) throw new Dependent();
            yield new Untyped.TypeName(span, type);
          }
        };
    return object != null && result instanceof Typed typed
        ? sema.values.afterEvaluating(object, typed)
        : result;
  }

  private static void refuseArguments(Name value) {
    if (value.last().arguments() != null) {
      throw Problem.NOT_A_TEMPLATE.at(value.span(), value.text());
    }
  }

  Typed variable(Variable variable, Scope scope, Span span) {
    if (scope.isPattern && Patterns.isDependent(variable.type)) throw new Dependent();
    if (Patterns.hasPlaceholder(variable.type)) {
      throw Problem.USED_BEFORE_DEDUCED.at(span, variable.name);
    }
    if (variable instanceof SourceVariable global
        && variable.type instanceof ArrayType array
        && array.length() < 0) {
      sema.definitions.findDefinition(global);
    }
    FunctionContext context = scope.function;
    if (scope.isUnevaluated
        && context != null
        && context.closure instanceof Closure closure
        && closure.wouldCopy(variable, context)) {
      return new Typed.VariableRef(
          span,
          variable.type.nonReference().qualified(context.function.type.thisQualifiers()),
          variable);
    }
    if (variable.storage == Variable.Storage.STATIC
        || scope.isUnevaluated
        || (context != null && variable.parent == context.function)) {
      return Trees.reference(variable, span);
    }
    return Closure.reach(variable, context, span);
  }

  Typed thisPointer(Scope scope, Span span) {
    Type type = scope.thisType;
    if (type == null) throw Problem.NO_THIS.at(span);
    return Closure.reachThis(type, scope.isUnevaluated ? null : scope.function, span);
  }

  Operand member(Expr.Member syntax, Scope scope) {
    Typed object = sema.expressions.analyse(syntax.object(), scope);
    Span span = syntax.span();
    if (syntax.isArrow()) object = arrow(object, scope, span);
    Name name = syntax.member();
    if (name.last() instanceof Name.Destructor) {
      return new Untyped.Destructor(
          span, object.type().isClass() ? Trees.materialize(object) : object, name.isQualified());
    }
    if (object.type().unqualified() instanceof VectorType) {
      return sema.vectors.swizzle(object, name.text(), span);
    }
    if (!(object.type().unqualified() instanceof SourceClass type)) {
      throw (object.type().isPointer() && !syntax.isArrow()
              ? Problem.MEMBER_OF_POINTER
              : Problem.NOT_A_CLASS)
          .at(span, object.type());
    }
    if (type.state != SourceClass.State.BEING_DEFINED) sema.classes.requireComplete(type, span);
    object = Trees.materialize(object);
    SourceClass owner = type;
    if (name.isQualified()) {
      if (!(memberQualifier(name, type, scope) instanceof SourceClass named)) {
        throw Problem.NO_MEMBER.at(span, name, type, "");
      }
      owner = named;
      object = sema.classes.toBase(object, owner);
    }
    List<Meaning> found =
        name.last() instanceof Name.Conversion conversion
            ? conversionsTo(owner, conversion, scope)
            : sema.lookup.require(owner, name.last(), scope, Lookup.Want.ANY);
    List<Field> path = Meanings.fieldPath(found.getFirst());
    SourceClass qualifier = name.isQualified() ? owner : null;
    if (path == null) return ofMeaning(found, name, qualifier, object, scope, false);
    refuseArguments(name);
    sema.access.checkThrough(path.getFirst(), object, qualifier, scope, span);
    return select(object, path, span);
  }

  /** In {@code x.A::m}, {@code A} is first looked for in the class of {@code x}. */
  private @Nullable Meaning memberQualifier(Name name, SourceClass type, Scope scope) {
    if (name.global()
        || sema.lookup
            .find(type, name.qualifiers().getFirst(), scope, Lookup.Want.TYPE)
            .isEmpty()) {
      return sema.lookup.qualifier(name, scope);
    }
    Meaning current = type;
    for (Name.Part part : name.qualifiers()) {
      current = sema.lookup.qualifierPart(current, part, scope);
    }
    return current;
  }

  private List<Meaning> conversionsTo(SourceClass owner, Name.Conversion name, Scope scope) {
    Type wanted = sema.types.resolve(name.type(), scope);
    List<Meaning> found = new ArrayList<>();
    List<SourceTemplate> templates = new ArrayList<>();
    for (Meaning meaning : sema.conversions.conversionFunctions(owner)) {
      if (meaning instanceof SourceTemplate template) {
        templates.add(template);
      } else if (((Function) meaning).type.result().equals(wanted)) {
        found.add(meaning);
      }
    }
    if (found.isEmpty() && templates.isEmpty()) {
      throw Problem.NO_MEMBER.at(name.span(), "operator " + wanted, owner, "");
    }
    return found.isEmpty()
        ? List.of(sema.deducer.forConversion(templates.getFirst(), wanted, name.span()))
        : found;
  }

  private Typed arrow(Typed object, Scope scope, Span span) {
    Typed pointer = object;
    List<Type> seen = new ArrayList<>();
    while (pointer.type().unqualified() instanceof SourceClass type) {
      if (seen.contains(type)
          || seen.size() > Unit.MAX_DEPTH
          || sema.lookup.member(type, "operator->", span).isEmpty()) {
        throw Problem.ARROW_ON_OBJECT.at(span, type);
      }
      seen.add(type);
      pointer = sema.calls.member(pointer, "operator->", null, List.of(), scope);
    }
    if (!Trees.decayed(pointer.type()).isPointer()) {
      throw Problem.NOT_A_POINTER.at(span, pointer.type());
    }
    return Trees.dereference(sema.values.rvalue(pointer));
  }

  /** The meanings that the unqualified identifiers in a span have in {@code scope}. */
  List<Meaning> mentioned(Span span, Scope scope) {
    List<Meaning> meanings = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    TokenKind previous = TokenKind.SEMICOLON;
    for (Token token : sema.unit.tokensOf(span)) {
      boolean isSelected =
          previous == TokenKind.DOT
              || previous == TokenKind.ARROW
              || previous == TokenKind.COLON_COLON;
      if (token.is(TokenKind.IDENTIFIER) && !isSelected && seen.add(token.text())) {
        meanings.addAll(
            sema.lookup.unqualified(token.text(), scope, token.index(), false, Lookup.Want.ANY));
      }
      previous = token.kind();
    }
    return meanings;
  }

  public boolean mentionsPack(Span span, Scope scope) {
    for (Meaning meaning : mentioned(span, scope)) {
      if (meaning instanceof TemplateArg.Pack || meaning instanceof Meanings.VariablePack) {
        return true;
      }
    }
    return false;
  }
}
