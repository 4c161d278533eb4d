package gpucc.frontend.ast;

/** The keywords of a declaration that are no part of its type. */
public enum Specifier {
  TYPEDEF,
  STATIC,
  EXTERN,
  THREAD_LOCAL,
  MUTABLE,
  REGISTER,
  INLINE,
  CONSTEXPR,
  /** Always comes with {@link #CONSTEXPR}. */
  CONSTEVAL,
  CONSTINIT,
  VIRTUAL,
  EXPLICIT,
  FRIEND,
  OVERRIDE,
  FINAL
}
