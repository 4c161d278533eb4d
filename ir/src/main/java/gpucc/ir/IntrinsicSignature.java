package gpucc.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Matches an intrinsic's row in the table against the types of a call. */
public final class IntrinsicSignature {
  private static final String VARIABLES = "TUV";

  private final Intrinsic intrinsic;
  private final String[] codes;

  IntrinsicSignature(Intrinsic intrinsic, String[] codes) {
    this.intrinsic = intrinsic;
    this.codes = codes;
  }

  public int parameterCount() {
    return codes.length - 1;
  }

  /** A parameter's type, or null where it is overloaded. */
  public @Nullable Type fixedParameter(int index) {
    return fixed(codes[index + 1]);
  }

  /** The result's type for these arguments; i32 where they leave it open. */
  public Type resultFor(Value... arguments) {
    String code = codes[0];
    Type fixed = fixed(code);
    if (fixed != null) {
      return intrinsic == Intrinsic.IS_FPCLASS ? arguments[0].type().withScalar(fixed) : fixed;
    }
    Type first = Type.I32;
    for (int i = arguments.length; i > 0; i--) {
      if (codes[i].equals("T")) first = arguments[i - 1].type();
    }
    if (code.length() == 1) return first;
    return Type.struct(first, first.withScalar(code.equals("T+") ? Type.I1 : Type.I32));
  }

  public boolean accepts(Instruction call) {
    if (intrinsic.isAssembly()) return acceptsAssembly(call);
    if (call.operandCount() != parameterCount()) return false;
    for (int i = 1; i < codes.length; i++) {
      Type fixed = fixed(codes[i]);
      Type expected = fixed != null ? fixed : binding(codes[i].charAt(0), call);
      if (!call.operand(i - 1).type().equals(expected)) return false;
    }
    if (codes[0].equals("TU")) return call.type().memberCount() == 2;
    return codes[0].equals("T") || call.type().equals(resultFor(call.operandArray()));
  }

  private static boolean acceptsAssembly(Instruction call) {
    return call.operandCount() > 0
        && call.operand(0) instanceof Constant.Bytes
        && call.operands().stream().skip(1).allMatch(word -> word.type().isInt(32))
        && (call.type().isVoid() || call.type().scalar().isInt(32));
  }

  /** LLVM's name for this call, with a suffix for each overloaded type. */
  public String mangledName(Instruction call) {
    if (intrinsic.isAssembly()) {
      int words = call.type().isVoid() ? 0 : call.type().bits() / 32;
      return "%s.v%di32.v%di8.v%di32"
          .formatted(
              intrinsic.llvmName(),
              words,
              call.operand(0).type().memberCount(),
              call.operandCount() - 1);
    }
    Intrinsic known = Objects.requireNonNullElse(intrinsic.unmasked(), intrinsic);
    StringBuilder name = new StringBuilder(known.llvmName());
    for (int i = 0; i < VARIABLES.length(); i++) {
      Type type = binding(VARIABLES.charAt(i), call);
      if (type != null) name.append('.').append(suffix(type));
    }
    return name.toString();
  }

  private @Nullable Type binding(char variable, Instruction call) {
    int position = codes[0].indexOf(variable);
    if (position >= 0) {
      boolean inStruct = codes[0].length() > 1 && position < call.type().memberCount();
      return inStruct ? call.type().member(position) : call.type();
    }
    for (int i = 1; i < codes.length; i++) {
      if (codes[i].charAt(0) == variable) return call.operand(i - 1).type();
    }
    return null;
  }

  private static String suffix(Type type) {
    if (type.isVector()) return "v" + type.memberCount() + suffix(type.scalar());
    if (type.isPointer()) return "p" + type.addressSpace();
    if (type.isFloat()) return type.equals(Type.BFLOAT) ? "bf16" : "f" + type.bits();
    return type.toString();
  }

  private static @Nullable Type fixed(String code) {
    return switch (code.charAt(0)) {
      case 'i' -> Type.integer(Integer.parseInt(code, 1, code.length(), 10));
      case 'p' -> Type.pointer(code.charAt(1) - '0');
      case 'f' -> Type.FLOAT;
      case 'v' -> code.equals("void") ? Type.VOID : Type.vector(Type.HALF, 2);
      default -> null;
    };
  }
}
