package gpucc.isa;

/**
 * What code is compiled for: a processor, the settings of its target id and the width of a wave.
 * {@link #toString} gives the target id, such as {@code gfx90a:sramecc+:xnack-}.
 */
public record Target(Processor processor, Setting xnack, Setting sramecc, int waveSize) {
  /** A feature of the target id, in the order of its {@code e_flags} values. */
  public enum Setting {
    UNSUPPORTED,
    ANY,
    OFF,
    ON;

    /** Whether the code has to be right with the feature on. */
    public boolean mayBeOn() {
      return this == ANY || this == ON;
    }
  }

  /** The processor with its native wave size and no stated features. */
  public static Target of(Processor processor) {
    return new Target(
        processor,
        Feature.XNACK.isOn(processor) ? Setting.ANY : Setting.UNSUPPORTED,
        Feature.SRAMECC.isOn(processor) ? Setting.ANY : Setting.UNSUPPORTED,
        processor.family().generation().atLeast(Generation.GFX10) ? 32 : 64);
  }

  /**
   * Reads a target id.
   *
   * @throws IllegalArgumentException with a message for the user, if it is not valid
   */
  public static Target parse(String id) {
    String[] parts = id.split(":", -1);
    Processor processor = Processor.named(parts[0]);
    if (processor == null) throw new IllegalArgumentException("unknown target '" + parts[0] + "'");
    Setting xnack = of(processor).xnack;
    Setting sramecc = of(processor).sramecc;
    for (int i = 1; i < parts.length; i++) {
      Setting stated = parts[i].endsWith("+") ? Setting.ON : Setting.OFF;
      switch (parts[i]) {
        case "xnack+", "xnack-" -> xnack = state(xnack, stated, "xnack", id);
        case "sramecc+", "sramecc-" -> sramecc = state(sramecc, stated, "sramecc", id);
        default ->
            throw new IllegalArgumentException(
                "unknown feature '"
                    + parts[i]
                    + "' in target '"
                    + id
                    + "'; the features are xnack+, xnack-, sramecc+ and sramecc-");
      }
    }
    return new Target(processor, xnack, sramecc, of(processor).waveSize);
  }

  private static Setting state(Setting before, Setting stated, String feature, String id) {
    if (before == Setting.ANY) return stated;
    String why = before == Setting.UNSUPPORTED ? "the processor has no " : "it repeats ";
    throw new IllegalArgumentException("invalid target '" + id + "': " + why + feature);
  }

  public Target withWaveSize(int lanes) {
    return new Target(processor, xnack, sramecc, lanes);
  }

  /** The same settings for a GPU that runs this target's code. */
  public Target on(Processor member) {
    return new Target(
        member, xnack, sramecc == Setting.UNSUPPORTED ? of(member).sramecc : sramecc, waveSize);
  }

  /** A generic processor needs version 6, which older versions of ROCm cannot load. */
  public int codeObjectVersion() {
    return processor.isGeneric() ? 6 : 5;
  }

  public Family family() {
    return processor.family();
  }

  public Generation generation() {
    return processor.family().generation();
  }

  public boolean atLeast(Generation generation) {
    return generation().atLeast(generation);
  }

  public boolean has(Feature feature) {
    return feature.isOn(processor);
  }

  public boolean has(Opcode opcode) {
    return opcode.number(family()) >= 0
        && !processor.omits(opcode)
        && opcode.format() != (waveSize == 32 ? Format.WMMA64 : Format.WMMA);
  }

  /** The SGPRs that a lane mask takes. */
  public int maskRegisters() {
    return waveSize / 32;
  }

  /** {@code exec}, or {@code exec_lo} in wave32. */
  public Register exec() {
    return waveSize == 64 ? Register.EXEC : Register.EXEC_LO;
  }

  /** {@code vcc}, or {@code vcc_lo} in wave32. */
  public Register vcc() {
    return waveSize == 64 ? Register.VCC : Register.VCC_LO;
  }

  /** How many SGPRs, from {@code s0}, code may allocate; {@code vcc} comes on top. */
  public int addressableSgprs() {
    return atLeast(Generation.GFX10) ? 106 : 102;
  }

  /** The most LDS that one workgroup can have. */
  public int maxLdsBytes() {
    return switch (family()) {
      case GFX950 -> processor.isGeneric() ? 64 << 10 : 160 << 10;
      case GFX1250 -> 320 << 10;
      default -> 64 << 10;
    };
  }

  /** How many distinct SGPRs and literals a VALU instruction may read. */
  public int constantBusLimit(Opcode opcode) {
    return atLeast(Generation.GFX10) && !opcode.isWideShift() ? 2 : 1;
  }

  /** The largest immediate offset of a memory format, in bytes. */
  public int maxOffset(Format format) {
    if (format == Format.DS) return 0xffff;
    if (atLeast(Generation.GFX12)) return (1 << 23) - 1;
    if (format == Format.SMEM) return (1 << 20) - 1;
    if (format == Format.MUBUF) return 4095;
    if (format == Format.FLAT && has(Feature.FLAT_OFFSET_BUG)) return 0;
    return switch (generation()) {
      case GFX8 -> 0;
      case GFX10 -> 2047;
      default -> 4095;
    };
  }

  /** The smallest immediate offset that is safe for a memory format. */
  public int minOffset(Format format) {
    boolean signed =
        format == Format.GLOBAL || (format == Format.FLAT && atLeast(Generation.GFX12));
    return signed ? -maxOffset(format) - 1 : 0;
  }

  /** The VGPRs that one lane of a SIMD has for all its waves. */
  public int vgprsPerSimd() {
    if (has(Feature.UNIFIED_AGPRS)) return 512;
    if (!atLeast(Generation.GFX10)) return 256;
    return (hasLargeVgprFile() ? 1536 : 1024) / maskRegisters();
  }

  /** VGPRs are given to a wave in multiples of this. */
  public int vgprAllocationGranule() {
    if (has(Feature.UNIFIED_AGPRS)) return 8;
    if (!atLeast(Generation.GFX10)) return 4;
    if (family() == Family.GFX1010) return 8 / maskRegisters();
    return (hasLargeVgprFile() ? 24 : 16) / maskRegisters();
  }

  private boolean hasLargeVgprFile() {
    return switch (processor) {
      case GFX1100, GFX1101, GFX1151, GFX1200, GFX1201, GFX12_GENERIC -> true;
      default -> false;
    };
  }

  public int maxWavesPerSimd() {
    if (atLeast(Generation.GFX10)) return family() == Family.GFX1010 ? 20 : 16;
    return has(Feature.UNIFIED_AGPRS) ? 8 : 10;
  }

  @Override
  public String toString() {
    return processor + suffix("sramecc", sramecc) + suffix("xnack", xnack);
  }

  private static String suffix(String feature, Setting setting) {
    return switch (setting) {
      case UNSUPPORTED, ANY -> "";
      case OFF -> ":" + feature + "-";
      case ON -> ":" + feature + "+";
    };
  }
}
