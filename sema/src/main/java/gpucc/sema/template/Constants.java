package gpucc.sema.template;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.source.Span;
import gpucc.sema.constant.Allocation;
import gpucc.sema.constant.Constant;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.constant.NotConstantException;
import gpucc.sema.model.Entity;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceVariable;
import gpucc.sema.tree.Typed;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Evaluates the expressions that must be constant, and says why one is not. */
public final class Constants {
  private final TemplateContext sema;

  Constants(TemplateContext sema) {
    this.sema = sema;
  }

  public long integer(Expr syntax, Scope scope, String what) {
    return integer(sema.reader().analyse(syntax, scope.unevaluated()), what);
  }

  public long integer(Typed expression, String what) {
    Typed value = sema.converter().integral(expression, what);
    if (value instanceof Typed.IntegerConstant constant) return constant.value();
    Constant result = evaluate(value, what);
    if (!(result instanceof Constant.Wide(BigInteger wide))) return ((Constant.Int) result).value();
    if (wide.bitLength() > (value.type().isSigned() ? Long.SIZE - 1 : Long.SIZE)) {
      throw Problem.UNSUPPORTED.at(value.span(), what + " of more than 64 bits");
    }
    return wide.longValue();
  }

  public boolean condition(Expr syntax, Scope scope, String what) {
    return integer(
            sema.converter().condition(sema.reader().analyse(syntax, scope.unevaluated())), what)
        != 0;
  }

  /** The entity that a constant pointer, reference or member pointer names; null if it is null. */
  @Nullable Entity addressee(Typed value) {
    Constant constant = evaluate(value, "a template argument");
    if (constant instanceof Constant.Member member) return member.member();
    if (!(constant instanceof Constant.Address address) || address.isNull()) return null;
    if (address.entity() == null) {
      throw Problem.NOT_CONSTANT.at(value.span(), "a template argument");
    }
    return address.entity();
  }

  public Constant evaluate(Typed value, String what) {
    sema.unit.lastFailure = null;
    sema.unit.enter(value.span());
    try {
      return ConstantEvaluator.evaluate(value);
    } catch (NotConstantException reason) {
      throw explain(Problem.NOT_CONSTANT.at(value.span(), what), reason, value.span());
    } finally {
      sema.unit.leave();
    }
  }

  /** Checks that a variable's initialiser is constant; {@code problem} says why it must be. */
  public void requireConstant(Variable variable, Problem problem) {
    sema.unit.lastFailure = null;
    try {
      ConstantEvaluator.valueOf(variable);
    } catch (NotConstantException reason) {
      throw explain(problem.at(variable.span, variable.name), reason, variable.span);
    }
  }

  private SemanticError explain(SemanticError error, NotConstantException reason, Span use) {
    if (sema.unit.lastFailure != null) {
      return sema.unit.lastFailure.hardened().withNote(use, Problem.NOTE_CONSTANT_NEEDED);
    }
    SemanticError explained =
        error.withNote(
            reason.span().equals(Span.NONE) ? use : reason.span(),
            Problem.NOTE_TEXT,
            Objects.requireNonNull(reason.getMessage()));
    return reason.isLimit() ? explained.hardened() : explained;
  }

  /** The value of a constant variable of arithmetic type, or null. */
  public static @Nullable Typed fold(Variable variable, Span span) {
    if (variable.isConstexpr
        && variable instanceof SourceVariable global
        && global.initializer() == null
        && global.error != null) {
      throw global.error.withNote(
          span,
          global.isTemplated() ? Problem.NOTE_INSTANTIATION : Problem.NOTE_NEEDED_HERE,
          global);
    }
    Type type = variable.type.unqualified();
    if (!variable.type.isConst()
        || !(type.isArithmetic() || type instanceof EnumType)
        || !variable.isUsableInConstants()
        || variable.initializer() == null) {
      return null;
    }
    Allocation contents = ConstantEvaluator.readableValueOf(variable);
    return switch (contents == null ? null : contents.read(0, type)) {
      case Constant.Int(long value) -> new Typed.IntegerConstant(span, type, value);
      case Constant.Real(double value, double excess) when excess == 0 ->
          new Typed.FloatConstant(span, type, value);
      case null, default -> null;
    };
  }
}
