package gpucc.sema.scope;

import gpucc.frontend.source.Span;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Type;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operands that get a type only from where they are used. */
public sealed interface Untyped extends Operand {
  /** A braced list. */
  record Braced(Span span, List<Operand> elements) implements Untyped {}

  /** An element of a braced list that names its field or, if that is null, its index. */
  record Designated(Span span, @Nullable String field, long index, Operand value)
      implements Untyped {}

  /**
   * Functions and function templates of one name, with the object that they were found in.
   *
   * @param qualifier the class that was written before the name
   * @param isAddress whether {@code &} was written before the name
   */
  record Overloads(
      Span span,
      String name,
      List<Meaning> functions,
      @Nullable List<WrittenArgument> arguments,
      @Nullable Typed object,
      @Nullable SourceClass qualifier,
      boolean isAddress)
      implements Untyped {
    public Overloads(
        Span span,
        String name,
        List<Meaning> functions,
        @Nullable List<WrittenArgument> arguments,
        @Nullable Typed object) {
      this(span, name, functions, arguments, object, null, false);
    }
  }

  /** A name that the parser took for an expression. */
  record TypeName(Span span, Type type) implements Untyped {}

  /** A class or alias template without arguments. */
  record TemplateName(Span span, SourceTemplate template) implements Untyped {}

  /** {@code object.*pointer} for a member function, which can only be called. */
  record BoundMember(Span span, Typed object, Typed pointer) implements Untyped {}

  /** {@code object.~T}, which can only be called. */
  record Destructor(Span span, Typed object, boolean isQualified) implements Untyped {}

  /** Insists that an operand has a type of its own. */
  static Typed typed(Operand operand) {
    if (operand instanceof Typed typed) return typed;
    Span span = operand.span();
    throw switch ((Untyped) operand) {
      case Overloads overloads -> Problem.UNRESOLVED_OVERLOAD.at(span, overloads.name());
      case TypeName(_, Type type) -> Problem.NOT_A_VALUE.at(span, type);
      case TemplateName(_, SourceTemplate template) ->
          Problem.MISSING_TEMPLATE_ARGUMENTS.at(span, template);
      case Braced _, Designated _ -> Problem.MISPLACED_LIST.at(span);
      case BoundMember _, Destructor _ ->
          Problem.MEMBER_NOT_CALLED.at(span, "this member function");
    };
  }
}
