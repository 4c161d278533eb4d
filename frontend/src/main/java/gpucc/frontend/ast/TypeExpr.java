package gpucc.frontend.ast;

import gpucc.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type as written, with its declarator applied: {@code int *a[3]} is Array(Pointer(int)). */
public sealed interface TypeExpr extends TemplateArgument {
  record Builtin(Span span, BuiltinType type) implements TypeExpr {}

  /** A type's name, with or without {@code typename}; or a class template's, to be deduced. */
  record Named(Span span, Name name) implements TypeExpr {}

  /** {@code struct S} or {@code enum E}; also how declarators refer to a type defined with them. */
  record Elaborated(Span span, Tag tag, Name name) implements TypeExpr {}

  /** {@code auto}, or {@code decltype(auto)}, perhaps after the name of a concept. */
  record Auto(Span span, boolean isDecltype, @Nullable Name constraint) implements TypeExpr {}

  /** {@code decltype(e)}, or GNU's {@code typeof(e)}, which drops references. */
  record Decltype(Span span, Expr operand, boolean isTypeof) implements TypeExpr {}

  /** A built-in that yields a type: {@code __underlying_type(T)}. */
  record Trait(Span span, String name, List<TypeExpr> arguments) implements TypeExpr {}

  record Qualified(Span span, TypeExpr type, Qualifiers qualifiers) implements TypeExpr {}

  /**
   * A type changed by {@code vector_size}, {@code ext_vector_type}, {@code address_space}, or one
   * of OpenCL's {@code opencl_global}, {@code _local}, {@code _constant}, {@code _private}, {@code
   * _generic}, {@code _read_only}, {@code _write_only} and {@code _read_write}.
   */
  record Attributed(Span span, TypeExpr type, Attribute attribute) implements TypeExpr {}

  record Pointer(Span span, TypeExpr pointee) implements TypeExpr {}

  record Reference(Span span, TypeExpr referent, boolean isRvalue) implements TypeExpr {}

  record MemberPointer(Span span, Name owner, TypeExpr pointee) implements TypeExpr {}

  record Array(Span span, TypeExpr element, @Nullable Expr size) implements TypeExpr {}

  /**
   * A function type; {@code (void)} gives no parameters.
   *
   * @param result void for constructors and destructors, the target for conversion functions, and
   *     {@link Auto} for a lambda that names none
   * @param trailingResult whether the result came after {@code ->}, and so sees the parameters
   * @param variadic whether it ends in C's {@code ...}
   * @param noexcept the condition, a true literal for plain {@code noexcept} and {@code throw()}
   */
  record Function(
      Span span,
      TypeExpr result,
      boolean trailingResult,
      List<Parameter> parameters,
      boolean variadic,
      Qualifiers qualifiers,
      RefQualifier refQualifier,
      @Nullable Expr noexcept)
      implements TypeExpr {}

  /** {@code T...} in a list of template arguments, trait arguments or bases. */
  record PackExpansion(Span span, TypeExpr pattern) implements TypeExpr {}

  /** The {@code &} or {@code &&} after a member function's parameters. */
  enum RefQualifier {
    NONE,
    LVALUE,
    RVALUE
  }
}
