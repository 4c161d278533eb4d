package gpucc.emulator.lanes;

import gpucc.isa.Family;
import gpucc.isa.Modifiers;
import org.jspecify.annotations.Nullable;

/**
 * Finds an operation by name. The name is an instruction's without {@code V_}, {@code S_}, {@code
 * V_S_} or {@code V_PK_}, so that scalar and packed forms share the vector one's definition.
 */
public final class Lanes {
  private Lanes() {}

  /** An operation on up to 32 bits, or null if there is none. */
  public static @Nullable Lane32 narrow(String name) {
    Lane32 found = IntegerLanes.bitwise(name);
    if (found == null) found = IntegerLanes.arithmetic(name);
    if (found == null) found = FloatLanes.floats(name);
    if (found == null) found = IntegerLanes.extremes(name);
    if (found == null) found = FloatLanes.mixed(name);
    if (found == null) found = FloatLanes.halves(name);
    return found == null ? MediaLanes.narrow(name) : found;
  }

  /** The saturating form of an integer operation, or null. */
  public static @Nullable Lane32 saturating(String name) {
    return IntegerLanes.saturating(name);
  }

  /** An operation that its modifiers are part of, or null. */
  public static @Nullable Lane32 configured(String name, Modifiers modifiers, Family family) {
    return switch (name) {
      case "BITOP3_B32", "BITOP3_B16" -> IntegerLanes.truthTable(modifiers.truthTable());
      case "DOT4_I32_IU8" -> IntegerLanes.mixedSignDot(modifiers.neg(), modifiers.clamp());
      case "DOT8_I32_I4", "DOT8C_I32_I4" -> MediaLanes.dotNibbles(7, modifiers.clamp());
      case "DOT8_U32_U4" -> MediaLanes.dotNibbles(0, modifiers.clamp());
      case "DOT8_I32_IU4" -> MediaLanes.dotNibbles(modifiers.neg() | 4, modifiers.clamp());
      default ->
          name.contains("_MIX")
              ? FloatLanes.mixedPrecision(
                  modifiers.opSelHigh(), name.startsWith("FMA"), name.endsWith("F16"))
              : SmallFloat.operation(name, modifiers, family);
    };
  }

  /** An operation with a 64-bit operand, or null. */
  public static @Nullable Lane64 wide(String name) {
    Lane64 found = IntegerLanes.wide(name);
    if (found == null) found = FloatLanes.doubles(name);
    return found == null ? FloatLanes.mixedWide(name) : found;
  }
}
