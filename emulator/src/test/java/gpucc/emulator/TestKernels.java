package gpucc.emulator;

import gpucc.isa.Feature;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import gpucc.testing.Command;
import gpucc.testing.LlvmAssembler;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Builds code objects with LLVM, so that the emulator is tested on code that gpucc had no part in.
 */
final class TestKernels {
  private TestKernels() {}

  static Path source(String name) {
    return Project.root().resolve("emulator/src/test/resources/gpucc/emulator").resolve(name);
  }

  /** clang for the device side of a file that needs no headers. */
  static Command clang(String target, Object... arguments) {
    // With later versions, clang 22's functions for gfx803 read the apertures from a null pointer.
    String version = target.equals("gfx803") ? "4" : "6";
    // The instruction table leaves out gfx1250's second dual-issue encoding.
    boolean dualIssue = !target.equals("gfx1250");
    return Oracle.tool("clang++-22", "-x", "hip", "-nogpuinc", "-nogpulib", "--cuda-device-only")
        .with("-c", "--no-gpu-bundle-output", "--offload-arch=" + target)
        .with("-mcode-object-version=" + version, "-mllvm", "-amdgpu-enable-vopd=" + dualIssue)
        .with(arguments);
  }

  static byte[] compile(Path directory, Command clang) throws IOException {
    Path output = directory.resolve("compiled.co");
    clang.with("-o", output).output();
    return Files.readAllBytes(output);
  }

  static byte[] assemble(Path directory, String target, String assembly) throws IOException {
    Command assembler = LlvmAssembler.command(target, Target.parse(target).waveSize());
    return LlvmAssembler.link(assembler, assembly, directory);
  }

  /**
   * Kernels by name, from their bodies. Each has 16 VGPRs, 1 KiB of LDS, and one pointer argument,
   * which is in s[2:3] when its body starts.
   */
  static byte[] fromBodies(Path directory, String targetName, Map<String, String> bodies)
      throws IOException {
    Target target = Target.parse(targetName);
    StringBuilder text = new StringBuilder();
    StringBuilder metadata = new StringBuilder();
    bodies.forEach(
        (name, body) -> {
          text.append(kernel(target, name, body));
          metadata.append(
              """
                - {.name: %1$s, .symbol: %1$s.kd, .kernarg_segment_size: 8,
                   .group_segment_fixed_size: 1024, .private_segment_fixed_size: 0,
                   .kernarg_segment_align: 8, .wavefront_size: %2$d, .sgpr_count: 24,
                   .vgpr_count: 16, .max_flat_workgroup_size: 256,
                   .args: [{.size: 8, .offset: 0, .value_kind: global_buffer}]}
              """
                  .formatted(name, target.waveSize()));
        });
    text.append(".amdgpu_metadata\n---\namdhsa.version: [1, 2]\namdhsa.kernels:\n");
    text.append(metadata).append("...\n.end_amdgpu_metadata\n");
    return assemble(directory, targetName, text.toString());
  }

  private static String kernel(Target target, String name, String body) {
    String extra = target.has(Feature.UNIFIED_AGPRS) ? ".amdhsa_accum_offset 16\n" : "";
    if (target.atLeast(Generation.GFX10)) extra += ".amdhsa_wavefront_size32 1\n";
    if (target.has(Feature.PADDED_USER_SGPRS)) extra += ".amdhsa_user_sgpr_count 15\n";
    if (target.has(Feature.NAMED_BARRIERS)) extra += ".amdhsa_named_barrier_count 1\n";
    return """
        .text
        .globl %1$s
        .p2align 8
        .type %1$s,@function
        %1$s:
        s_load_dwordx2 s[2:3], s[0:1], 0
        %2$s
        %3$s
        s_endpgm
        .rodata
        .p2align 6
        .amdhsa_kernel %1$s
        .amdhsa_user_sgpr_kernarg_segment_ptr 1
        .amdhsa_group_segment_fixed_size 1024
        .amdhsa_next_free_vgpr 16
        .amdhsa_next_free_sgpr 18
        .amdhsa_float_denorm_mode_32 3
        %4$s
        .end_amdhsa_kernel
        """
        .formatted(
            name,
            target.atLeast(Generation.GFX12) ? "s_wait_kmcnt 0" : "s_waitcnt lgkmcnt(0)",
            body,
            extra);
  }
}
