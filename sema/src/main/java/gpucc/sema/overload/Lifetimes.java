package gpucc.sema.overload;

import gpucc.sema.model.Type;
import gpucc.sema.scope.Trees;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;

/** Extends the lives of the temporaries that a variable refers to. */
final class Lifetimes {
  private Lifetimes() {}

  /** Marks the temporaries that live as long as the variable which {@code value} initialises. */
  static Typed extend(Typed value) {
    return switch (value) {
      case Typed.Temporary it ->
          new Typed.Temporary(it.span(), it.type(), extend(it.value()), true);
      case Typed.Cast it when it.isGlvalue() && it.operand().isGlvalue() ->
          new Typed.Cast(it.span(), it.type(), it.category(), it.kind(), extend(it.operand()));
      case Typed.BaseCast it when it.isGlvalue() ->
          new Typed.BaseCast(
              it.span(), it.type(), it.category(), extend(it.operand()), it.path(), it.toBase());
      case Typed.Member it when !it.field().type.isReference() ->
          new Typed.Member(it.span(), it.type(), it.category(), extend(it.object()), it.field());
      case Typed.Dereference(_, Type type, Typed.PointerOffset it) when !it.subtract() ->
          new Typed.Dereference(
              it.span(),
              type,
              new Typed.PointerOffset(
                  it.span(), it.type(), extendArray(it.pointer()), it.index(), false));
      case Typed.MemberPointerAccess it ->
          new Typed.MemberPointerAccess(
              it.span(), it.type(), it.category(), extend(it.object()), it.pointer());
      case Typed.Comma it ->
          new Typed.Comma(it.span(), it.type(), it.category(), it.left(), extend(it.right()));
      case Typed.Conditional it when it.isGlvalue() ->
          new Typed.Conditional(
              it.span(),
              it.type(),
              it.category(),
              it.condition(),
              extend(it.whenTrue()),
              extend(it.whenFalse()));
      case Typed.ArrayInit it when it.type().innermostElement().isClass() ->
          new Typed.ArrayInit(it.span(), it.type(), extendAll(it.elements()), it.filler());
      case Typed.ClassInit it -> extendFields(it);
      default -> value;
    };
  }

  private static List<Typed> extendAll(List<Typed> values) {
    List<Typed> extended = new ArrayList<>(values.size());
    for (Typed value : values) extended.add(extend(value));
    return extended;
  }

  private static Typed extendFields(Typed.ClassInit init) {
    boolean isList = ListInitialization.elementOf(init.type()) != null;
    List<Typed.FieldInit> fields = new ArrayList<>(init.fields().size());
    for (Typed.FieldInit field : init.fields()) {
      fields.add(
          new Typed.FieldInit(
              field.field(), isList ? extendArray(field.value()) : extend(field.value())));
    }
    return new Typed.ClassInit(init.span(), init.type(), extendAll(init.bases()), fields);
  }

  private static Typed extendArray(Typed pointer) {
    return pointer instanceof Typed.Cast array && array.kind() == CastKind.ARRAY_TO_POINTER
        ? Trees.cast(array.kind(), array.type(), extend(array.operand()))
        : pointer;
  }
}
