package gpucc.isa;

/** The fields of {@code s_waitcnt}. A field at its maximum does not wait. */
public record WaitCounts(int vm, int exp, int lgkm) {
  /** The counts that wait for nothing. */
  public static WaitCounts none(Target target) {
    return decode(0xffff, target);
  }

  public static WaitCounts decode(int bits, Target target) {
    int vm = (bits & 15) | (bits >> 14 & 3) << 4;
    return switch (target.generation()) {
      case GFX8 -> new WaitCounts(bits & 15, bits >> 4 & 7, bits >> 8 & 15);
      case GFX9 -> new WaitCounts(vm, bits >> 4 & 7, bits >> 8 & 15);
      case GFX10 -> new WaitCounts(vm, bits >> 4 & 7, bits >> 8 & 63);
      case GFX11, GFX12 -> new WaitCounts(bits >> 10 & 63, bits & 7, bits >> 4 & 63);
    };
  }

  /** The instruction's immediate. A count too large for its field does not wait. */
  public int encode(Target target) {
    WaitCounts most = none(target);
    int vmField = Math.min(vm, most.vm);
    int expField = Math.min(exp, most.exp);
    int lgkmField = Math.min(lgkm, most.lgkm);
    if (target.atLeast(Generation.GFX11)) return vmField << 10 | lgkmField << 4 | expField;
    return (vmField & 15) | (vmField >> 4) << 14 | expField << 4 | lgkmField << 8;
  }
}
