package gpucc.isa;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A GPU that gpucc compiles for, or a generic processor, whose code runs on several. That has the
 * instructions which they share, and the family of the one with the strictest rules.
 */
public enum Processor {
  GFX803(Family.GFX803, 0x2a),
  GFX900(Family.GFX900, 0x2c),
  GFX902(Family.GFX900, 0x2d),
  GFX909(Family.GFX900, 0x31),
  GFX90C(Family.GFX900, 0x32),
  GFX906(Family.GFX906, 0x2f),
  GFX908(Family.GFX908, 0x30),
  GFX90A(Family.GFX90A, 0x3f),
  GFX942(Family.GFX942, 0x4c),
  GFX950(Family.GFX950, 0x4f),
  GFX1010(Family.GFX1010, 0x33),
  GFX1011(Family.GFX1010, 0x34),
  GFX1012(Family.GFX1010, 0x35),
  GFX1013(Family.GFX1010, 0x42),
  GFX1030(Family.GFX1030, 0x36),
  GFX1031(Family.GFX1030, 0x37),
  GFX1032(Family.GFX1030, 0x38),
  GFX1033(Family.GFX1030, 0x39),
  GFX1034(Family.GFX1030, 0x3e),
  GFX1035(Family.GFX1030, 0x3d),
  GFX1036(Family.GFX1030, 0x45),
  GFX1100(Family.GFX1100, 0x41),
  GFX1101(Family.GFX1100, 0x46),
  GFX1102(Family.GFX1100, 0x47),
  GFX1103(Family.GFX1100, 0x44),
  GFX1150(Family.GFX1150, 0x43),
  GFX1151(Family.GFX1150, 0x4a),
  GFX1152(Family.GFX1150, 0x55),
  GFX1153(Family.GFX1150, 0x58),
  GFX1200(Family.GFX1200, 0x48),
  GFX1201(Family.GFX1200, 0x4e),
  GFX1250(Family.GFX1250, 0x49),
  GFX9_GENERIC(Family.GFX900, 0x51),
  GFX9_4_GENERIC(Family.GFX950, 0x5f),
  GFX10_1_GENERIC(Family.GFX1010, 0x52),
  GFX10_3_GENERIC(Family.GFX1030, 0x53),
  GFX11_GENERIC(Family.GFX1100, 0x54),
  GFX12_GENERIC(Family.GFX1200, 0x59);

  private final Family family;
  private final int elfMachine;

  Processor(Family family, int elfMachine) {
    this.family = family;
    this.elfMachine = elfMachine;
  }

  /** The processor with this name or alias, or null. */
  public static @Nullable Processor named(String name) {
    if (name.equals("fiji") || name.equals("polaris10") || name.equals("polaris11")) return GFX803;
    for (Processor processor : values()) {
      if (processor.toString().equals(name)) return processor;
    }
    return null;
  }

  public Family family() {
    return family;
  }

  public boolean isGeneric() {
    return compareTo(GFX9_GENERIC) >= 0;
  }

  /** The GPUs that run this processor's code. */
  public Set<Processor> members() {
    return switch (this) {
      case GFX9_GENERIC -> EnumSet.range(GFX900, GFX906);
      case GFX9_4_GENERIC -> EnumSet.of(GFX942, GFX950);
      case GFX10_1_GENERIC -> EnumSet.range(GFX1010, GFX1013);
      case GFX10_3_GENERIC -> EnumSet.range(GFX1030, GFX1036);
      case GFX11_GENERIC -> EnumSet.range(GFX1100, GFX1153);
      case GFX12_GENERIC -> EnumSet.of(GFX1200, GFX1201);
      default -> EnumSet.of(this);
    };
  }

  /** Whether it lacks an instruction that its family has. */
  boolean omits(Opcode opcode) {
    return switch (this) {
      case GFX1010, GFX1013, GFX10_1_GENERIC -> opcode.name().startsWith("V_DOT");
      case GFX9_GENERIC -> opcode.number(Family.GFX906) < 0;
      // Its members differ in their formats of 8-bit floats.
      case GFX9_4_GENERIC ->
          opcode.number(Family.GFX942) < 0
              || opcode.name().contains("FP8")
              || opcode.name().contains("BF8");
      default -> false;
    };
  }

  /** The {@code EF_AMDGPU_MACH} value of a code object. */
  public int elfMachine() {
    return elfMachine;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
