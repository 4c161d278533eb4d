package gpucc.isa.object;

import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import gpucc.isa.program.KernelDescriptor;
import gpucc.isa.program.KernelDescriptor.Input;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Set;

/** A kernel descriptor as its 64 bytes and as {@code .amdhsa_} directives (LLVM's AMDGPUUsage). */
final class Descriptors {
  static final int SIZE = 64;
  static final int ENTRY_OFFSET = 16;

  private static final int RESOURCES3 = 44;
  private static final int RESOURCES1 = 48;
  private static final int RESOURCES2 = 52;
  private static final int PROPERTIES = 56;
  private static final int PRELOAD = 58;

  private Descriptors() {}

  /** The SGPRs of a wave, with vcc and, before gfx10, flat_scratch and the xnack mask. */
  static int totalSgprs(KernelDescriptor kernel, Target target) {
    return kernel.sgprs() + (target.atLeast(Generation.GFX10) ? 2 : 6);
  }

  static int totalVgprs(KernelDescriptor kernel, Target target) {
    boolean follow = target.has(Feature.UNIFIED_AGPRS) && kernel.agprs() > 0;
    return follow
        ? firstAgpr(kernel) + kernel.agprs()
        : Math.max(1, Math.max(kernel.vgprs(), kernel.agprs()));
  }

  private static int firstAgpr(KernelDescriptor kernel) {
    return (int) Elf.align(Math.max(1, kernel.vgprs()), 4);
  }

  private static int vgprGranule(int waveSize, Target target) {
    if (target.family() == Family.GFX1250) return 16;
    return target.has(Feature.UNIFIED_AGPRS) || waveSize == 32 ? 8 : 4;
  }

  /** The bit that enables an input: in the properties for a user SGPR, else in the resources. */
  private static int bit(Input input) {
    if (input.isUser()) return 1 << input.ordinal();
    return input == Input.PRIVATE_SEGMENT
        ? 1
        : 0x80 << (input.ordinal() - Input.WORKGROUP_ID_X.ordinal());
  }

  /** The bytes, for an entry point at this distance from them. */
  static byte[] encode(KernelDescriptor kernel, long entryOffset, Target target) {
    int resources1 =
        Math.ceilDiv(totalVgprs(kernel, target), vgprGranule(kernel.waveSize(), target)) - 1;
    resources1 |= kernel.denormMode32() << 16 | kernel.denormMode64() << 18;
    if (target.atLeast(Generation.GFX10)) {
      // Memory returns in order, and waves make forward progress.
      resources1 |= 3 << 30 | (usesWgpMode(kernel, target) ? 1 << 29 : 0);
    } else {
      resources1 |= (Math.ceilDiv(totalSgprs(kernel, target), 8) - 1) << 6;
    }
    // DX10 clamp. IEEE mode is off, so that min and max pass over signalling NaNs as on gfx12.
    if (!target.atLeast(Generation.GFX12)) resources1 |= 1 << 21;
    int resources2 = kernel.userSgprs() << 1 | (kernel.workitemIds() - 1) << 11;
    int properties =
        (kernel.waveSize() == 32 ? 1 << 10 : 0) | (kernel.dynamicStack() ? 1 << 11 : 0);
    for (Input input : kernel.inputs()) {
      if (input.isUser()) {
        properties |= bit(input);
      } else {
        resources2 |= bit(input);
      }
    }
    int resources3 = Math.ceilDiv(kernel.namedBarriers(), 4) << 14;
    if (target.has(Feature.UNIFIED_AGPRS)) resources3 = firstAgpr(kernel) / 4 - 1;
    Bytes out =
        new Bytes().u32(kernel.ldsBytes()).u32(kernel.scratchBytes()).u32(kernel.kernargBytes());
    out.padTo(ENTRY_OFFSET).u64(entryOffset).padTo(RESOURCES3);
    return out.u32(resources3)
        .u32(resources1)
        .u32(resources2)
        .u16(properties)
        .padTo(SIZE)
        .toArray();
  }

  private static boolean usesWgpMode(KernelDescriptor kernel, Target target) {
    return kernel.workgroupProcessorMode() && target.family() != Family.GFX1250;
  }

  static CodeObject.Preloaded preloaded(ByteBuffer bytes) {
    return new CodeObject.Preloaded(bytes.getChar(PRELOAD) >> 7, bytes.getChar(PRELOAD) & 0x7f);
  }

  static KernelDescriptor decode(ByteBuffer bytes, Target target) {
    int resources1 = bytes.getInt(RESOURCES1);
    int resources2 = bytes.getInt(RESOURCES2);
    int resources3 = bytes.getInt(RESOURCES3);
    int properties = bytes.getShort(PROPERTIES);
    Set<Input> inputs = EnumSet.noneOf(Input.class);
    for (Input input : Input.values()) {
      if (((input.isUser() ? properties : resources2) & bit(input)) != 0) inputs.add(input);
    }
    int waveSize = (properties & 1 << 10) != 0 ? 32 : 64;
    int total = ((resources1 & 63) + 1) * vgprGranule(waveSize, target);
    boolean unified = target.has(Feature.UNIFIED_AGPRS);
    int vgprs = unified ? Math.min(total, ((resources3 & 63) + 1) * 4) : total;
    int sgprs = target.atLeast(Generation.GFX10) ? 128 : ((resources1 >> 6 & 15) + 1) * 8;
    return new KernelDescriptor(
        bytes.getInt(0),
        bytes.getInt(4),
        bytes.getInt(8),
        vgprs,
        unified ? total - vgprs : target.has(Feature.AGPRS) ? total : 0,
        Math.min(sgprs, target.addressableSgprs()),
        inputs,
        (resources2 >> 11 & 3) + 1,
        resources2 >> 1 & (target.family() == Family.GFX1250 ? 63 : 31),
        waveSize,
        resources1 >> 16 & 3,
        resources1 >> 18 & 3,
        (properties & 1 << 11) != 0,
        (resources1 & 1 << 29) != 0,
        target.has(Feature.NAMED_BARRIERS) ? (resources3 >> 14 & 7) * 4 : 0);
  }

  static void print(StringBuilder out, KernelDescriptor kernel, Target target) {
    directive(out, "group_segment_fixed_size", kernel.ldsBytes());
    directive(out, "private_segment_fixed_size", kernel.scratchBytes());
    directive(out, "kernarg_size", kernel.kernargBytes());
    directive(out, "user_sgpr_count", kernel.userSgprs());
    for (Input input : Input.values()) {
      boolean enabled = kernel.inputs().contains(input);
      // Of the inputs, only the workgroup id x is on by default.
      if (enabled || input == Input.WORKGROUP_ID_X) {
        directive(out, name(input, target), enabled ? 1 : 0);
      }
    }
    directive(out, "system_vgpr_workitem_id", kernel.workitemIds() - 1);
    directive(out, "uses_dynamic_stack", kernel.dynamicStack() ? 1 : 0);
    directive(out, "next_free_vgpr", totalVgprs(kernel, target));
    directive(out, "next_free_sgpr", kernel.sgprs());
    if (target.has(Feature.UNIFIED_AGPRS)) directive(out, "accum_offset", firstAgpr(kernel));
    if (target.has(Feature.NAMED_BARRIERS)) {
      directive(out, "named_barrier_count", Math.ceilDiv(kernel.namedBarriers(), 4));
    }
    directive(out, "float_denorm_mode_32", kernel.denormMode32());
    directive(out, "float_denorm_mode_16_64", kernel.denormMode64());
    if (!target.atLeast(Generation.GFX12)) directive(out, "ieee_mode", 0);
    if (target.atLeast(Generation.GFX10)) {
      directive(out, "wavefront_size32", kernel.waveSize() == 32 ? 1 : 0);
      directive(out, "memory_ordered", 1);
      directive(out, "forward_progress", 1);
      if (target.family() != Family.GFX1250) {
        directive(out, "workgroup_processor_mode", usesWgpMode(kernel, target) ? 1 : 0);
      }
    }
  }

  private static String name(Input input, Target target) {
    return switch (input) {
      case PRIVATE_SEGMENT_BUFFER -> "user_sgpr_private_segment_buffer";
      case DISPATCH_POINTER -> "user_sgpr_dispatch_ptr";
      case QUEUE_POINTER -> "user_sgpr_queue_ptr";
      case KERNARG_POINTER -> "user_sgpr_kernarg_segment_ptr";
      case DISPATCH_ID -> "user_sgpr_dispatch_id";
      case FLAT_SCRATCH_INIT -> "user_sgpr_flat_scratch_init";
      case PRIVATE_SEGMENT_SIZE -> "user_sgpr_private_segment_size";
      case WORKGROUP_ID_X -> "system_sgpr_workgroup_id_x";
      case WORKGROUP_ID_Y -> "system_sgpr_workgroup_id_y";
      case WORKGROUP_ID_Z -> "system_sgpr_workgroup_id_z";
      case WORKGROUP_INFO -> "system_sgpr_workgroup_info";
      case PRIVATE_SEGMENT ->
          target.has(Feature.ARCHITECTED_FLAT_SCRATCH)
              ? "enable_private_segment"
              : "system_sgpr_private_segment_wavefront_offset";
    };
  }

  private static void directive(StringBuilder out, String name, int value) {
    out.append("\t\t.amdhsa_").append(name).append(' ').append(value).append('\n');
  }
}
