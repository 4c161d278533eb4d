package gpucc.sema.overload;

import gpucc.frontend.source.Span;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks one function of an overload set where it is used as a value. */
public final class Addresses {
  private final OverloadContext sema;

  Addresses(OverloadContext sema) {
    this.sema = sema;
  }

  /** The function that the set names without any context, or null. */
  public @Nullable SourceFunction single(Untyped.Overloads overloads) {
    List<SourceFunction> matches = matches(overloads, null);
    boolean anyOnDevice = false;
    for (SourceFunction match : matches) anyOnDevice |= match.target != Function.Target.HOST;
    if (anyOnDevice) matches.removeIf(match -> match.target == Function.Target.HOST);
    return matches.size() == 1 ? matches.getFirst() : null;
  }

  public @Nullable SourceFunction withType(Untyped.Overloads overloads, FunctionType type) {
    List<SourceFunction> matches = matches(overloads, type);
    OverloadSet judge = new OverloadSet(sema, overloads.span());
    for (SourceFunction match : matches) {
      boolean best = true;
      for (SourceFunction rival : matches) {
        best &= rival == match || judge.winsTie(match, rival, Integer.MAX_VALUE);
      }
      if (best) return match;
    }
    return null;
  }

  private List<SourceFunction> matches(Untyped.Overloads overloads, @Nullable FunctionType type) {
    List<SourceFunction> matches = new ArrayList<>();
    for (Meaning meaning : overloads.functions()) {
      if (meaning instanceof SourceTemplate
          ? type == null && overloads.arguments() == null
          : overloads.arguments() != null) {
        continue;
      }
      try {
        SourceFunction function =
            meaning instanceof SourceTemplate template
                ? sema.deducer.forType(template, overloads.arguments(), type, overloads.span())
                : (SourceFunction) meaning;
        sema.constraints.require(function);
        if (type == null
            || (function.type.hasSameParameters(type)
                && (!type.isNoexcept() || sema.exceptions.isNothrow(function))
                && (Patterns.hasPlaceholder(type.result())
                    || sema.definitions
                        .resultOf(function, overloads.span())
                        .equals(type.result())))) {
          matches.add(function);
        }
      } catch (SemanticError error) {
        if (!(meaning instanceof SourceTemplate template
            && template.target == Function.Target.HOST)) {
          error.rethrowIfHard();
        }
      }
    }
    return matches;
  }

  /** The function that suits an object of type {@code target}, as an expression; or null. */
  public @Nullable Typed forTarget(Untyped.Overloads overloads, Type target) {
    Type type = target.nonReference().unqualified();
    if (type instanceof PointerType pointer) type = pointer.pointee();
    if (type instanceof MemberPointerType pointer) type = pointer.member();
    SourceFunction function =
        type instanceof FunctionType wanted ? withType(overloads, wanted) : single(overloads);
    return function == null ? null : designate(overloads, function);
  }

  Typed designate(Untyped.Overloads overloads, SourceFunction function) {
    Span span = overloads.span();
    SourceClass qualifier = overloads.qualifier();
    sema.invocations.checkUsable(function, span);
    sema.definitions.resultOf(function, span);
    if (!function.hasThis()) {
      sema.access.checkFunction(function, overloads.object(), qualifier, span);
    } else if (overloads.isAddress() && qualifier != null) {
      sema.access.checkOnObject(function, qualifier, sema.viewer, span);
    } else {
      throw Problem.MEMBER_NOT_CALLED.at(span, function.name);
    }
    return refer(function, overloads.isAddress(), span);
  }

  /** A function as a value: itself, its address, or a pointer to a member. */
  public Typed refer(SourceFunction function, boolean isAddress, Span span) {
    FunctionType type = sema.exceptions.typeOf(function);
    if (function.hasThis()) {
      return new Typed.MemberPointer(span, new MemberPointerType(function.owner(), type), function);
    }
    Typed reference = new Typed.FunctionRef(span, type, function);
    return isAddress ? Trees.address(reference) : reference;
  }

  /** An operand as a value where no type is expected of it. */
  public Typed resolve(Operand operand) {
    if (operand instanceof Untyped.Overloads overloads) {
      SourceFunction only = single(overloads);
      if (only != null) return designate(overloads, only);
    }
    return Untyped.typed(operand);
  }
}
