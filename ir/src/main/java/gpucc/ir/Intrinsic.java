package gpucc.ir;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The intrinsics, with LLVM's names, operands and meanings. A constant's name gives LLVM's: {@code
 * AMDGCN_S_BARRIER} is {@code llvm.amdgcn.s.barrier}.
 *
 * <p>A signature lists the result, then the parameters. T, U and V are the overloaded types, in the
 * order of the name's suffixes; "T+" is a struct of T and i1, and "TU" a struct of T and U.
 */
public enum Intrinsic implements Detail {
  FABS("T T"),
  COPYSIGN("T T T"),
  CANONICALIZE("T T"),
  SQRT("T T"),
  FMA("T T T T"),
  FMULADD("T T T T"),
  MINNUM("T T T"),
  MAXNUM("T T T"),
  MINIMUM("T T T"),
  MAXIMUM("T T T"),
  FLOOR("T T"),
  CEIL("T T"),
  TRUNC("T T"),
  RINT("T T"),
  NEARBYINT("T T"),
  ROUND("T T"),
  ROUNDEVEN("T T"),
  EXP("T T"),
  EXP2("T T"),
  EXP10("T T"),
  LOG("T T"),
  LOG2("T T"),
  LOG10("T T"),
  SIN("T T"),
  COS("T T"),
  POW("T T T"),
  LDEXP("T T U"),
  FREXP("TU T"),
  IS_FPCLASS("i1 T i32"),
  FPTOSI_SAT("T U"),
  FPTOUI_SAT("T U"),

  SMIN("T T T"),
  SMAX("T T T"),
  UMIN("T T T"),
  UMAX("T T T"),
  SCMP("T U U"),
  UCMP("T U U"),
  /** The flag says that the most negative input cannot occur. */
  ABS("T T i1"),
  CTPOP("T T"),
  /** The flag says that the input cannot be zero. */
  CTLZ("T T i1"),
  CTTZ("T T i1"),
  BSWAP("T T"),
  BITREVERSE("T T"),
  FSHL("T T T T"),
  FSHR("T T T T"),
  SADD_SAT("T T T"),
  UADD_SAT("T T T"),
  SSUB_SAT("T T T"),
  USUB_SAT("T T T"),
  SADD_WITH_OVERFLOW("T+ T T"),
  UADD_WITH_OVERFLOW("T+ T T"),
  SSUB_WITH_OVERFLOW("T+ T T"),
  USUB_WITH_OVERFLOW("T+ T T"),
  SMUL_WITH_OVERFLOW("T+ T T"),
  UMUL_WITH_OVERFLOW("T+ T T"),
  PTRMASK("T T U"),

  /** Destination, source, bytes, volatile. */
  MEMCPY("void T U V i1", Effect.MEMORY),
  MEMMOVE("void T U V i1", Effect.MEMORY),
  /** Destination, byte, bytes, volatile. */
  MEMSET("void T i8 U i1", Effect.MEMORY),
  LIFETIME_START("void T", Effect.ORDERED),
  LIFETIME_END("void T", Effect.ORDERED),
  ASSUME("void i1", Effect.ORDERED),
  EXPECT("T T T"),
  /** Only the reader of text sees it: see {@code MaskBrackets}. */
  FAKE_USE("void i64 i64", Effect.ORDERED),
  IS_CONSTANT("i1 T"),
  TRAP("void", Effect.MEMORY),
  DEBUGTRAP("void", Effect.MEMORY),
  READCYCLECOUNTER("i64", Effect.MEMORY),
  READSTEADYCOUNTER("i64", Effect.MEMORY),

  AMDGCN_WORKITEM_ID_X("i32"),
  AMDGCN_WORKITEM_ID_Y("i32"),
  AMDGCN_WORKITEM_ID_Z("i32"),
  AMDGCN_WORKGROUP_ID_X("i32"),
  AMDGCN_WORKGROUP_ID_Y("i32"),
  AMDGCN_WORKGROUP_ID_Z("i32"),
  AMDGCN_IMPLICITARG_PTR("p4"),
  AMDGCN_DISPATCH_PTR("p4"),
  AMDGCN_QUEUE_PTR("p4"),
  AMDGCN_KERNARG_SEGMENT_PTR("p4"),
  AMDGCN_WAVEFRONTSIZE("i32"),
  AMDGCN_GROUPSTATICSIZE("i32"),
  AMDGCN_LDS_KERNEL_ID("i32"),
  AMDGCN_IS_SHARED("i1 p0"),
  AMDGCN_IS_PRIVATE("i1 p0"),

  AMDGCN_S_BARRIER("void", Effect.BARRIER),
  AMDGCN_WAVE_BARRIER("void", Effect.BARRIER),
  AMDGCN_S_BARRIER_SIGNAL("void i32", Effect.BARRIER),
  AMDGCN_S_BARRIER_SIGNAL_VAR("void p3 i32", Effect.BARRIER),
  AMDGCN_S_BARRIER_SIGNAL_ISFIRST("i1 i32", Effect.BARRIER),
  AMDGCN_S_BARRIER_INIT("void p3 i32", Effect.BARRIER),
  AMDGCN_S_BARRIER_JOIN("void p3", Effect.BARRIER),
  AMDGCN_S_BARRIER_WAIT("void i16", Effect.BARRIER),
  AMDGCN_S_BARRIER_LEAVE("void i16", Effect.BARRIER),
  AMDGCN_S_WAKEUP_BARRIER("void p3", Effect.BARRIER),
  AMDGCN_S_GET_BARRIER_STATE("i32 i32", Effect.BARRIER),
  AMDGCN_S_GET_NAMED_BARRIER_STATE("i32 p3", Effect.BARRIER),
  AMDGCN_S_MEMTIME("i64", Effect.MEMORY),
  AMDGCN_S_MEMREALTIME("i64", Effect.MEMORY),
  AMDGCN_S_SLEEP("void i32", Effect.MEMORY),
  AMDGCN_S_GETREG("i32 i32", Effect.ORDERED),
  AMDGCN_S_SENDMSG("void i32 i32", Effect.MEMORY),
  AMDGCN_ENDPGM("void", Effect.MEMORY),

  /** The result, i32 or i64, must be given. */
  AMDGCN_BALLOT("T i1", Effect.CROSS_LANE),
  AMDGCN_READLANE("T T i32", Effect.CROSS_LANE),
  AMDGCN_READFIRSTLANE("T T", Effect.CROSS_LANE),
  AMDGCN_WRITELANE("T T i32 T", Effect.CROSS_LANE),
  AMDGCN_MBCNT_LO("i32 i32 i32"),
  AMDGCN_MBCNT_HI("i32 i32 i32"),
  /** Byte address of the lane, value. */
  AMDGCN_DS_BPERMUTE("i32 i32 i32", Effect.CROSS_LANE),
  AMDGCN_DS_PERMUTE("i32 i32 i32", Effect.CROSS_LANE),
  AMDGCN_DS_SWIZZLE("i32 i32 i32", Effect.CROSS_LANE),
  /** Old value, source, control, row mask, bank mask, bound control. */
  AMDGCN_UPDATE_DPP("T T T i32 i32 i32 i1", Effect.CROSS_LANE),
  AMDGCN_PERMLANE16("T T T i32 i32 i1 i1", Effect.CROSS_LANE),
  AMDGCN_PERMLANEX16("T T T i32 i32 i1 i1", Effect.CROSS_LANE),
  AMDGCN_PERMLANE64("T T", Effect.CROSS_LANE),

  /**
   * The {@code _sync} operations. Each waits until the lanes of its last operand, a mask, have
   * ended or have come to one of the same kind with the same mask. They then run {@link #unmasked}.
   */
  MASKED_BPERMUTE("i32 i32 i32 i64", Effect.MEETING),
  MASKED_BALLOT("T i1 i64", Effect.MEETING),
  MASKED_WAVE_BARRIER("void i64", Effect.BARRIER),
  /** Ends the calling thread, at any depth of calls. */
  GPUCC_EXIT("void", Effect.MEMORY),
  /**
   * The private address from which a kernel and its calls, recursion apart, leave the stack free.
   * The kernel asks for so many bytes there.
   */
  GPUCC_FREE_STACK("i32 i32"),
  /** Says that the code which this dominates may be slow, but may not cost the rest occupancy. */
  GPUCC_RARELY("void", Effect.ORDERED),
  GPUCC_STACK_OVERFLOW("void", Effect.MEMORY),
  /** Notes that a barrier's number is used with a count, and which function can join it. */
  GPUCC_COUNTED_BARRIER("void i32 p0", Effect.ORDERED),
  /** The barrier of the whole block that has this number. The hardware's own is number 0. */
  GPUCC_NUMBERED_BARRIER("void i32", Effect.BARRIER),
  /**
   * PTX's {@code mma.m16n8} with rows of eight words, which all 32 lanes of a warp run together:
   * the ordinal of a {@link MatrixElement}, then the four words of A, the two of B and the four
   * sums of C, in NVIDIA's layouts. The result is a vector of four sums.
   */
  GPUCC_MATRIX_PRODUCT("T i32 i32 i32 i32 i32 i32 i32 U U U U", Effect.CROSS_LANE),
  /** Says that a warp comes here with all its 32 lanes, as PTX's {@code .aligned} promises. */
  GPUCC_WHOLE_WARP("void", Effect.MEETING),

  /**
   * A statement of GCN assembly: its text, and then the words that it calls {@code $0} and so on.
   * The result is what the first of those hold in the end. This kind may read other lanes.
   */
  GCN_STATEMENT("...", Effect.MEETING),
  GCN_STATEMENT_PURE("..."),
  GCN_STATEMENT_MEMORY("...", Effect.BARRIER),
  /** One instruction of a statement, once the backend has taken that apart. */
  GCN_PURE("..."),
  GCN_CROSS_LANE("...", Effect.CROSS_LANE),
  GCN_EFFECT("...", Effect.MEMORY),
  /**
   * A matrix instruction: its name and modifiers, and then the words of A, B, C and a sparse A's
   * indices. It needs all lanes of the wave, unless the text ends in {@code partial}: then an
   * inactive warp gives zeros to A and B, and keeps its values.
   */
  GCN_MATRIX("...", Effect.CROSS_LANE),

  AMDGCN_RCP("T T"),
  AMDGCN_RSQ("T T"),
  AMDGCN_SQRT("T T"),
  AMDGCN_EXP2("T T"),
  AMDGCN_LOG("T T"),
  AMDGCN_SIN("T T"),
  AMDGCN_COS("T T"),
  AMDGCN_FRACT("T T"),
  AMDGCN_FREXP_MANT("T T"),
  AMDGCN_FREXP_EXP("T U"),
  AMDGCN_TRIG_PREOP("T T i32"),
  AMDGCN_CLASS("i1 T i32"),
  AMDGCN_DIV_SCALE("T+ T T i1"),
  AMDGCN_DIV_FMAS("T T T T i1"),
  AMDGCN_DIV_FIXUP("T T T T"),
  AMDGCN_FMED3("T T T T"),
  AMDGCN_UBFE("T T i32 i32"),
  AMDGCN_SBFE("T T i32 i32"),
  AMDGCN_PERM("i32 i32 i32 i32"),
  AMDGCN_ALIGNBYTE("i32 i32 i32 i32"),
  AMDGCN_SAD_U8("i32 i32 i32 i32"),
  AMDGCN_MUL_U24("T i32 i32"),
  AMDGCN_MUL_I24("T i32 i32"),
  AMDGCN_MULHI_U24("i32 i32 i32"),
  AMDGCN_MULHI_I24("i32 i32 i32"),
  AMDGCN_CVT_PKRTZ("v2f16 f32 f32"),
  AMDGCN_SDOT4("i32 i32 i32 i32 i1"),
  AMDGCN_UDOT4("i32 i32 i32 i32 i1"),
  AMDGCN_FDOT2("f32 v2f16 v2f16 f32 i1");

  private enum Effect {
    NONE,
    /** Reads other lanes, and nothing else. */
    CROSS_LANE,
    /** Reads other lanes, and must stay for their sake even if its own result is unused. */
    MEETING,
    /** Must stay, but memory accesses may pass it. */
    ORDERED,
    /** No memory access may pass it. */
    MEMORY,
    BARRIER
  }

  private final String signature;
  private final Effect effect;

  Intrinsic(String signature) {
    this(signature, Effect.NONE);
  }

  Intrinsic(String signature, Effect effect) {
    this.signature = signature;
    this.effect = effect;
  }

  /** LLVM's name without type suffixes. */
  public String llvmName() {
    return "llvm." + name().toLowerCase(Locale.ROOT).replace('_', '.');
  }

  /** Finds an intrinsic by LLVM's name, with or without type suffixes. */
  public static @Nullable Intrinsic byName(String name) {
    String stem = name;
    while (true) {
      Intrinsic found = Names.ALL.get(stem);
      int dot = stem.lastIndexOf('.');
      if (found != null || dot < 0 || !isTypeSuffix(stem.substring(dot + 1))) return found;
      stem = stem.substring(0, dot);
    }
  }

  private static boolean isTypeSuffix(String word) {
    int digit = word.startsWith("bf") ? 2 : 1;
    return word.length() > digit
        && "ifpvb".indexOf(word.charAt(0)) >= 0
        && Character.isDigit(word.charAt(digit));
  }

  /** No effect, and the same result wherever a thread computes it. */
  public boolean isPure() {
    return effect == Effect.NONE;
  }

  public boolean isConvergent() {
    return effect == Effect.CROSS_LANE || effect == Effect.MEETING || effect == Effect.BARRIER;
  }

  /** The same operation among whichever lanes are active, or null if this one has no mask. */
  public @Nullable Intrinsic unmasked() {
    if (this == MASKED_BPERMUTE) return AMDGCN_DS_BPERMUTE;
    if (this == MASKED_BALLOT) return AMDGCN_BALLOT;
    return this == MASKED_WAVE_BARRIER ? AMDGCN_WAVE_BARRIER : null;
  }

  /** The same operation among the lanes of a mask, or null if there is none. */
  public @Nullable Intrinsic masked() {
    if (this == AMDGCN_DS_BPERMUTE) return MASKED_BPERMUTE;
    if (this == AMDGCN_BALLOT) return MASKED_BALLOT;
    return this == AMDGCN_WAVE_BARRIER ? MASKED_WAVE_BARRIER : null;
  }

  /** Whether its first operand is a text, and any number of words follow. */
  public boolean isAssembly() {
    return signature.equals("...");
  }

  public boolean isAssemblyStatement() {
    return this == GCN_STATEMENT || this == GCN_STATEMENT_PURE || this == GCN_STATEMENT_MEMORY;
  }

  public boolean hasSideEffects() {
    return effect != Effect.NONE && effect != Effect.CROSS_LANE;
  }

  public boolean touchesMemory() {
    return effect == Effect.MEMORY || effect == Effect.BARRIER;
  }

  /** Whether a call on vectors means the same call on each lane. */
  public boolean isElementwise() {
    return compareTo(PTRMASK) <= 0;
  }

  public IntrinsicSignature signature() {
    return new IntrinsicSignature(this, signature.split(" ", -1));
  }

  private static final class Names {
    static final Map<String, Intrinsic> ALL = new HashMap<>();

    static {
      for (Intrinsic intrinsic : values()) ALL.put(intrinsic.llvmName(), intrinsic);
      ALL.put("llvm.memcpy.inline", MEMCPY);
      ALL.put("llvm.memset.inline", MEMSET);
      ALL.put("llvm.minimumnum", MINNUM);
      ALL.put("llvm.maximumnum", MAXNUM);
    }

    private Names() {}
  }
}
