package gpucc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** gpucc translates inline GCN, and clang emits the very instructions: the results must agree. */
class GcnAssemblyTest {
  /** Each entry is the kind of inputs (integers or floats), their number, and the mnemonics. */
  private static final List<String> GROUPS =
      List.of(
          "i1 v_mov_b32 v_not_b32 v_bfrev_b32 v_ffbh_u32 v_cvt_f32_i32 v_cvt_f32_u32",
          "i2 v_add_u32 v_sub_u32 v_subrev_u32 v_mul_lo_u32 v_mul_hi_u32 v_mul_hi_i32",
          "i2 v_mul_u32_u24 v_mul_i32_i24 v_min_u32 v_min_i32 v_max_u32 v_max_i32 v_and_b32",
          "i2 v_or_b32 v_xor_b32 v_lshlrev_b32 v_lshrrev_b32 v_ashrrev_i32 v_bcnt_u32_b32",
          "i2 v_mbcnt_lo_u32_b32 v_mbcnt_hi_u32_b32",
          "i3 v_add3_u32 v_mad_u32_u24 v_mad_i32_i24 v_and_or_b32 v_or3_b32 v_bfi_b32",
          "i3 v_lshl_add_u32 v_lshl_or_b32 v_alignbit_b32 v_bfe_u32 v_bfe_i32 v_perm_b32",
          "i3 v_dot4_i32_i8 v_dot4_u32_u8",
          "f1 v_rcp_f32 v_exp_f32 v_sin_f32 v_cos_f32 v_fract_f32 v_floor_f32 v_ceil_f32",
          "f1 v_trunc_f32 v_rndne_f32 v_cvt_i32_f32 v_cvt_u32_f32 v_cvt_f16_f32",
          "f2 v_add_f32 v_sub_f32 v_subrev_f32 v_mul_f32 v_min_f32 v_max_f32 v_fmac_f32",
          "f3 v_fma_f32 v_med3_f32");

  private static final String PROGRAM =
      """
      #include <hip/hip_runtime.h>
      #include <cstdio>
      __global__ void run(unsigned* out) {
        unsigned i0 = threadIdx.x * 2654435761u, i1 = i0 * 40503u + 7, i2 = i0 ^ i1 >> 3, r;
        float f0 = int(i0) / 67108864.f, f1 = int(i1) / 1024.f, f2 = int(i2) / 65536.f;
        BODY
      }
      int main() {
        unsigned* out;
        hipMallocManaged(&out, 4 * COUNT);
        hipMemset(out, 0, 4 * COUNT);
        run<<<1, 64>>>(out);
        if (hipDeviceSynchronize()) return 1;
        const char* names[] = {NAMES};
        for (int i = 0; i < COUNT; i++) printf("%s %x\\n", names[i], out[i]);
      }
      """;

  @TempDir Path directory;

  @Test
  void computesWhatTheInstructionsDo() throws IOException {
    StringBuilder body = new StringBuilder();
    StringBuilder names = new StringBuilder();
    int count = 0;
    for (String group : GROUPS) {
      String operands = ", %1, %2, %3".substring(0, 4 * (group.charAt(1) - '0'));
      String inputs = "\"v\"(@0), \"v\"(@1), \"v\"(@2)".replace('@', group.charAt(0));
      for (String mnemonic : group.substring(3).split(" ", -1)) {
        // clang leaves hazards inside and after the statement to its author.
        String text = "s_nop 4\\n" + mnemonic + " %0" + operands + "\\ns_nop 4";
        body.append("r = 0; asm(\"" + text + "\" : \"+v\"(r) : " + inputs + ");\n");
        body.append("atomicAdd(out + " + count++ + ", r * (2 * threadIdx.x + 1));\n");
        names.append('"').append(mnemonic).append("\", ");
      }
    }
    String text = PROGRAM.replace("BODY", body).replace("NAMES", names);
    Path source =
        Files.writeString(directory.resolve("gcn.hip"), text.replace("COUNT", "" + count));
    Path object = directory.resolve("clang.o");
    Oracle.clangHip("-O3", "-w", "--offload-arch=gfx942", "-c", source, "-o", object).output();
    assertEquals(output(object), output(source));
  }

  private String output(Path input) {
    Path executable = directory.resolve("program");
    Project.gpucc("--offload-arch=gfx942", input, "-o", executable).output();
    return Programs.onEmulator(executable).output();
  }
}
