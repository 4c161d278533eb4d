package gpucc.isa;

import static gpucc.isa.Family.GFX1010;
import static gpucc.isa.Family.GFX1030;
import static gpucc.isa.Family.GFX1100;
import static gpucc.isa.Family.GFX1150;
import static gpucc.isa.Family.GFX1200;
import static gpucc.isa.Family.GFX1250;
import static gpucc.isa.Family.GFX803;
import static gpucc.isa.Family.GFX900;
import static gpucc.isa.Family.GFX906;
import static gpucc.isa.Family.GFX908;
import static gpucc.isa.Family.GFX90A;
import static gpucc.isa.Family.GFX942;
import static gpucc.isa.Family.GFX950;

/**
 * A property of a processor. For the presence of an instruction, ask {@link Target#has(Opcode)}.
 */
public enum Feature {
  /** The target id may state {@code xnack}: memory instructions can be replayed. */
  XNACK,
  /** The target id may state {@code sramecc}: 16-bit loads can clear the other half. */
  SRAMECC,
  /** Accumulation registers exist. */
  AGPRS,
  /** AGPRs follow the VGPRs in one file, from the descriptor's {@code accum_offset}. */
  UNIFIED_AGPRS,
  /** The C of a matrix instruction may be an inline constant; gfx908 misreads one. */
  CONSTANT_ADDENDS,
  /** An MFMA on 16-bit floats flushes denormals, in its sources and in its result. */
  MATRICES_FLUSH_DENORMALS,
  /** VGPR tuples start at even registers. */
  ALIGNED_VGPR_TUPLES,
  /** The three work-item ids arrive in {@code v0}, 10 bits each. */
  PACKED_WORKITEM_IDS,
  /** The hardware sets up {@code flat_scratch}. */
  ARCHITECTED_FLAT_SCRATCH,
  /** Workgroup ids arrive in {@code ttmp9} and {@code ttmp7}. */
  ARCHITECTED_WORKGROUP_IDS,
  /** A kernel must enable at least 16 initial SGPRs in wave32 (gfx1100, gfx1102). */
  PADDED_USER_SGPRS,
  /** LDS access is bounded by {@code m0}. */
  LDS_NEEDS_M0,
  /** Cache bits are {@code sc0}, {@code sc1} and {@code nt}. */
  SCOPE_CACHE_BITS,
  /** Sub-dword addressing of VOP1, VOP2 and VOPC. */
  SDWA,
  /** DPP's {@code row_bcast} and wave-wide shifts. */
  DPP_BROADCASTS,
  /** VOP3 takes a literal, and VALU instructions read two scalar values. */
  VOP3_LITERALS,
  /** 16-bit operands name a half of a VGPR, and writing one keeps the other. */
  TRUE16,
  /** Two VALU operations can issue as one VOPD instruction. */
  DUAL_ISSUE,
  /** The scalar unit has floating-point instructions. */
  SCALAR_FLOAT,
  /** Literals may have 64 bits. */
  LITERALS_64,
  NAMED_BARRIERS,
  /** Every atomic instruction works on fine-grained memory, at least among the device's threads. */
  FINE_GRAINED_ATOMICS,
  /** Every atomic instruction is atomic for the host too, also those that PCIe lacks. */
  SYSTEM_SCOPE_ATOMICS,
  /** The trap handler takes the address of the queue from {@code s[0:1]}. */
  TRAP_NEEDS_QUEUE,
  /** Erratum: {@code s_trap 2} does nothing, so a wave must interrupt the host itself and halt. */
  TRAP_IS_IGNORED,
  /** Erratum: two VGPRs in one source slot of a VOPD pair must be one even and one odd. */
  DUAL_SOURCES_NEED_PARITY,
  /** Erratum: a 64-bit shift misreads an amount that is in the last VGPR of the wave. */
  SHIFT_MISREADS_LAST_VGPR,
  /** Erratum: the result of a 64-bit multiply-add may not overlap its sources. */
  WIDE_MAD_CLOBBERS_SOURCES,
  /** Erratum: the low lane of a packed float operation cannot take some sources' high words. */
  PACKED_FLOATS_MISREAD_HIGH_WORDS,
  /** Erratum: the result of a transcendental is forwarded before it is ready. */
  TRANSCENDENTAL_USE_HAZARD,
  /** A transcendental runs beside the next VALU instruction, with no interlock. */
  TRANSCENDENTAL_COEXECUTION,
  /** Erratum: once the VALU has read an SGPR, a later write to it must be waited for. */
  SGPR_REWRITE_HAZARD,
  /** No load should be in flight across an invalidate of the L0 or L1 cache. */
  INVALIDATE_AWAITS_LOADS,
  /** Erratum: accesses can pass {@code global_wb} and {@code global_inv}. */
  CACHE_CONTROLS_ARE_UNORDERED,
  /** Erratum: a wave's first VALU instruction must be {@code v_nop}, and its first access alone. */
  NEEDS_ENTRY_SEQUENCE,
  /** {@code s_getreg} does not wait for the instructions that change what it reads. */
  GETREG_NEEDS_IDLE,
  /** Erratum: one unit can overwrite a register that another has yet to read. */
  UNGUARDED_READS,
  /** Erratum: a branch over exactly 63 words goes astray. */
  BRANCH_OFFSET_BUG,
  /** Erratum: a flat instruction's offset must be zero. */
  FLAT_OFFSET_BUG,
  /** Erratum: an access of several words must be aligned to its size if it may reach LDS. */
  WIDE_LDS_NEEDS_ALIGNMENT;

  boolean isOn(Processor processor) {
    Family family = processor.family();
    return switch (this) {
      case XNACK -> family.within(GFX900, GFX1010) || family == GFX1250;
      case SRAMECC -> family.within(GFX906, GFX950) || family == GFX1250;
      case AGPRS -> family.within(GFX908, GFX950);
      case CONSTANT_ADDENDS -> family.within(GFX90A, GFX1250);
      case MATRICES_FLUSH_DENORMALS -> family == GFX90A;
      case UNIFIED_AGPRS -> family.within(GFX90A, GFX950);
      case ALIGNED_VGPR_TUPLES -> family.within(GFX90A, GFX950) || family == GFX1250;
      case PACKED_WORKITEM_IDS ->
          family.within(GFX90A, GFX1250) && family.generation() != Generation.GFX10;
      case ARCHITECTED_FLAT_SCRATCH ->
          family.within(GFX942, GFX1250) && family.generation() != Generation.GFX10;
      case ARCHITECTED_WORKGROUP_IDS -> family.within(GFX1200, GFX1250);
      case PADDED_USER_SGPRS ->
          processor == Processor.GFX1100
              || processor == Processor.GFX1102
              || processor == Processor.GFX11_GENERIC;
      case UNGUARDED_READS, BRANCH_OFFSET_BUG, FLAT_OFFSET_BUG, WIDE_LDS_NEEDS_ALIGNMENT ->
          family == GFX1010;
      case LDS_NEEDS_M0, TRAP_NEEDS_QUEUE -> family == GFX803;
      case TRAP_IS_IGNORED, WIDE_MAD_CLOBBERS_SOURCES, TRANSCENDENTAL_USE_HAZARD ->
          family == GFX1100;
      case DUAL_SOURCES_NEED_PARITY -> family.within(GFX1100, GFX1150);
      case SHIFT_MISREADS_LAST_VGPR -> family.within(GFX90A, GFX950);
      case PACKED_FLOATS_MISREAD_HIGH_WORDS -> family == GFX950;
      case SGPR_REWRITE_HAZARD -> family == GFX1200;
      case INVALIDATE_AWAITS_LOADS -> family.within(GFX1010, GFX1150);
      case TRANSCENDENTAL_COEXECUTION,
          CACHE_CONTROLS_ARE_UNORDERED,
          NEEDS_ENTRY_SEQUENCE,
          GETREG_NEEDS_IDLE ->
          family == GFX1250;
      case SCOPE_CACHE_BITS -> family.within(GFX942, GFX950);
      case SDWA -> family.within(GFX803, GFX1030);
      case DPP_BROADCASTS -> family.within(GFX803, GFX950);
      case VOP3_LITERALS -> family.within(GFX1010, GFX1250);
      case TRUE16, DUAL_ISSUE -> family.within(GFX1100, GFX1250);
      case SCALAR_FLOAT -> family.within(GFX1150, GFX1250);
      case FINE_GRAINED_ATOMICS -> family.within(GFX942, GFX950) || family.within(GFX1200, GFX1250);
      case LITERALS_64, NAMED_BARRIERS, SYSTEM_SCOPE_ATOMICS -> family == GFX1250;
    };
  }
}
