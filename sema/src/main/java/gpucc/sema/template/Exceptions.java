package gpucc.sema.template;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.TreeWalker;
import gpucc.sema.scope.Written;
import gpucc.sema.scope.WrittenArgument;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Typed;

/** What {@code noexcept} says. Device code never throws, but types and traits depend on it. */
public final class Exceptions {
  private static final String CONDITION = "the condition of 'noexcept'";

  private final TemplateContext sema;

  Exceptions(TemplateContext sema) {
    this.sema = sema;
  }

  /** The type that is written as {@code syntax}, outside the declaration of a function. */
  FunctionType typeOf(TypeExpr.Function syntax, TypeResolver.Signature signature) {
    Expr condition = syntax.noexcept();
    if (condition == null) return signature.type();
    if (signature.scope().isPattern
        && sema.templateArguments.analyseOne(condition, signature.scope())
            instanceof WrittenArgument.Known(_, TemplateArg dependent)) {
      return signature.type().withNoexcept(dependent);
    }
    return signature
        .type()
        .withNoexcept(sema.constants.condition(condition, signature.scope(), CONDITION));
  }

  /** The type of an expression that names the function. */
  public FunctionType typeOf(SourceFunction function) {
    return function.type.withNoexcept(isNothrow(function));
  }

  /**
   * Whether a function, or a pointer to one, becomes the other type by losing its {@code noexcept}.
   */
  public static boolean dropsNoexcept(Type from, Type to) {
    return switch (from.unqualified()) {
      case FunctionType function ->
          function.isNoexcept() && function.withNoexcept(false).equals(to);
      case PointerType(FunctionType function) ->
          to.isPointer() && dropsNoexcept(function, to.pointee());
      case MemberPointerType(_, FunctionType function) ->
          to.unqualified() instanceof MemberPointerType other
              && dropsNoexcept(function, other.member());
      default -> false;
    };
  }

  public boolean isNothrow(Typed value) {
    CallFinder finder = new CallFinder();
    finder.walk(value);
    return !finder.mayThrow;
  }

  public boolean isNothrow(SourceFunction function) {
    SourceFunction.Declaration first =
        function.declarations.isEmpty() ? null : function.declarations.getFirst();
    Expr condition = first == null ? null : first.syntax().type().noexcept();
    if (condition instanceof Expr.BoolLiteral literal) return literal.value();
    sema.unit.enter(function.span);
    try {
      if (first != null && condition != null) {
        Scope scope =
            sema.types
                .signature(
                    first.syntax().type(),
                    first.scope(),
                    Written.thisClass(function.kind, function.parent))
                .scope();
        return sema.constants.condition(condition, scope, CONDITION);
      }
      CallFinder finder = new CallFinder();
      if (function.kind == Function.Kind.DESTRUCTOR) {
        finder.destroyParts(function.owner(), function.span);
      } else {
        FunctionBody body = function.synthesizer != null ? function.body() : null;
        if (body == null) return function.name.startsWith("operator delete");
        finder.walk(body);
      }
      return !finder.mayThrow;
    } catch (SemanticError error) {
      throw error.hardened();
    } finally {
      sema.unit.leave();
    }
  }

  private final class CallFinder extends TreeWalker {
    boolean mayThrow;

    @Override
    public void use(Function function, Span span) {
      mayThrow = mayThrow || !isNothrow((SourceFunction) function);
    }

    @Override
    public void useAddress(Function function, Span span) {}

    @Override
    public void callThrough(FunctionType signature) {
      mayThrow |= !signature.isNoexcept();
    }
  }
}
