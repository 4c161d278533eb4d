package gpucc.sema.analysis;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.declare.Declarations;
import gpucc.sema.expression.DefaultedComparison;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import gpucc.sema.overload.Conversion;
import gpucc.sema.overload.Extensions;
import gpucc.sema.overload.Initialization;
import gpucc.sema.overload.Narrowing;
import gpucc.sema.scope.Definitions;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceVariable;
import gpucc.sema.scope.SyntaxReader;
import gpucc.sema.template.Converter;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every way by which a layer calls one above it. C++'s rules refer to one another, so there are
 * some.
 */
final class Recursion implements Definitions, SyntaxReader, Converter, Extensions {
  private final Analyzer sema;

  Recursion(Analyzer sema) {
    this.sema = sema;
  }

  @Override
  public void define(SourceClass type) {
    sema.classDeclarations.define(type);
  }

  @Override
  public SourceFunction destructor(SourceClass type) {
    return sema.specialMembers.destructor(type);
  }

  @Override
  public SourceFunction create(Decl.Function syntax, Scope scope, Entity parent, Scope home) {
    return sema.functions.create(syntax, scope, parent, home);
  }

  @Override
  public SourceVariable create(Decl.Variable syntax, Scope scope, Entity parent, boolean isExtern) {
    return sema.variables.create(syntax, scope, parent, isExtern);
  }

  @Override
  public void findDefinition(SourceFunction function) {
    sema.functions.findDefinition(function);
  }

  @Override
  public void findDefinition(SourceVariable variable) {
    sema.variables.findDefinition(variable);
  }

  @Override
  public @Nullable FunctionBody body(SourceFunction function) {
    return sema.bodies.analyse(function);
  }

  @Override
  public Type resultOf(SourceFunction function, Span use) {
    return sema.bodies.resultOf(function, use);
  }

  @Override
  public void analyseInitializer(SourceVariable variable) {
    sema.variables.analyseInitializer(variable);
  }

  @Override
  public FunctionType patternOf(Header header, @Nullable Entity parent) {
    return sema.functionTemplates.patternOf(header, parent);
  }

  @Override
  public Function.Attribute evaluate(Attribute attribute, Scope scope) {
    return sema.functions.evaluate(attribute, scope);
  }

  @Override
  public Operand operand(Expr syntax, Scope scope) {
    return sema.expressions.operand(syntax, scope);
  }

  @Override
  public List<Operand> operands(List<Expr> syntax, Scope scope) {
    return sema.expressions.operands(syntax, scope);
  }

  @Override
  public Typed analyse(Expr syntax, Scope scope) {
    return sema.expressions.analyse(syntax, scope);
  }

  @Override
  public Typed statements(Expr.StatementExpr syntax, Scope scope) {
    return sema.statements.expression(syntax, scope);
  }

  @Override
  public Type resolve(TypeExpr syntax, Scope scope) {
    return sema.types.resolve(syntax, scope);
  }

  @Override
  public Type named(@Nullable Meaning qualifier, Name.Part part, Scope scope) {
    return sema.types.named(qualifier, part, scope);
  }

  @Override
  public Type trait(TypeExpr.Trait syntax, Scope scope) {
    return sema.traits.type(syntax, scope);
  }

  @Override
  public Typed resolve(Operand operand) {
    return sema.addresses.resolve(operand);
  }

  @Override
  public Typed refer(SourceFunction function, boolean isAddress, Span span) {
    return sema.addresses.refer(function, isAddress, span);
  }

  @Override
  public Typed condition(Typed value) {
    return sema.values.condition(value);
  }

  @Override
  public Typed integral(Typed value, String what) {
    return sema.values.integral(value, what);
  }

  @Override
  public Typed withoutNarrowing(Type type, Operand operand) {
    Narrowing.check(sema, operand, type);
    return sema.initialization.copy(type, operand);
  }

  @Override
  public Type deduceAuto(Type declared, Operand value) {
    return sema.guides.complete(declared, Initialization.Source.copy(value), null);
  }

  @Override
  public Operand assignment(Typed target, Typed source) {
    return sema.operators.binary(BinaryOperator.ASSIGN, target, source, sema.global, target.span());
  }

  @Override
  public @Nullable Conversion conversion(Typed value, VectorType to) {
    return sema.vectors.conversion(value, to);
  }

  @Override
  public Typed fromParts(VectorType type, List<Operand> parts, Span span) {
    return sema.vectors.fromParts(type, parts, span, true);
  }

  @Override
  public @Nullable Typed convertAsInC(Typed value, Type to) {
    return sema.openCl.convertAsInC(value, to);
  }

  @Override
  public @Nullable SourceFunction deallocator(SourceClass type) {
    return sema.heap.deallocator(type);
  }

  @Override
  public FunctionBody defineComparison(SourceFunction function) {
    return DefaultedComparison.define(sema, function);
  }

  @Override
  public FunctionType signature(TypeExpr.Function syntax, Scope scope) {
    return sema.types.signature(syntax, scope, null).type();
  }

  @Override
  public boolean mentionsPack(Expr syntax, Scope scope) {
    return sema.names.mentionsPack(syntax.span(), scope);
  }

  @Override
  public void defer(Decl declaration, Scope scope) {
    sema.declarations.defer(declaration, new Declarations.Site(scope));
  }
}
