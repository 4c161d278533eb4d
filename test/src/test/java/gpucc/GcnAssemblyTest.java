package gpucc;

import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Opcode;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.encoding.OperandPrinter;
import gpucc.isa.encoding.VectorForms;
import gpucc.testing.LlvmAssembler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** gpucc takes inline GCN apart, and clang emits the very instructions: the results must agree. */
class GcnAssemblyTest {
  private static final boolean SWEEP = System.getProperty("sweep") != null;

  /** Those that gpucc turns into IR. Each entry is the number of inputs, and the mnemonics. */
  private static final List<String> TRANSLATED =
      List.of(
          "1 v_mov_b32 v_not_b32 v_bfrev_b32 v_ffbh_u32 v_cvt_f32_i32 v_cvt_f32_u32",
          "2 v_add_u32 v_sub_u32 v_subrev_u32 v_mul_lo_u32 v_mul_hi_u32 v_mul_hi_i32",
          "2 v_mul_u32_u24 v_mul_i32_i24 v_min_u32 v_min_i32 v_max_u32 v_max_i32 v_and_b32",
          "2 v_or_b32 v_xor_b32 v_lshlrev_b32 v_lshrrev_b32 v_ashrrev_i32 v_bcnt_u32_b32",
          "2 v_mbcnt_lo_u32_b32 v_mbcnt_hi_u32_b32",
          "3 v_add3_u32 v_mad_u32_u24 v_mad_i32_i24 v_and_or_b32 v_or3_b32 v_bfi_b32",
          "3 v_lshl_add_u32 v_lshl_or_b32 v_alignbit_b32 v_bfe_u32 v_bfe_i32 v_perm_b32",
          "3 v_dot4_i32_i8 v_dot4_u32_u8",
          "1 v_rcp_f32 v_exp_f32 v_sin_f32 v_cos_f32 v_fract_f32 v_floor_f32 v_ceil_f32",
          "1 v_trunc_f32 v_rndne_f32 v_cvt_i32_f32 v_cvt_u32_f32 v_cvt_f16_f32",
          "2 v_add_f32 v_sub_f32 v_subrev_f32 v_mul_f32 v_min_f32 v_max_f32 v_fmac_f32",
          "3 v_fma_f32 v_med3_f32");

  private static final List<String> MODIFIERS =
      List.of(
          " row_shr:1 row_mask:0x5 bank_mask:0xf",
          " quad_perm:[1,0,3,3] bound_ctrl:0",
          " dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE src0_sel:WORD_1",
          " src0_sel:BYTE_2 src1_sel:WORD_1",
          " op_sel:[1,0,1]",
          " op_sel_hi:[0,1] neg_lo:[1,0]");

  /** Their results depend on the place or the time, or they leave the statement. */
  private static final Pattern UNCOMPARED =
      Pattern.compile(
          ".*(PC_|CALL|MOVREL|GPR_IDX|REG_|BARRIER|SENDMSG|CYCLES|WAITCNT|V_NOP|ACCVGPR|MFMA|MMA).*");

  /** The statement's operands are copied to fixed registers, and back after the instruction. */
  private static final String AROUND =
      """
      unsigned r[6];
      asm volatile("PAUSE EXEC_SAVE\\n v_mov_b32 v0, %6\\n v_mov_b32 v1, %7\\n v_mov_b32 v2, %8\\n v_mov_b32 v3, %9\\n"
        "v_mov_b32 v4, %7\\n v_mov_b32 v5, %8\\n v_mov_b32 v8, %9\\n v_mov_b32 v9, %6\\n v_mov_b32 v10, %7\\n"
        "s_mov_b32 s20, %10\\n s_mov_b32 s21, %11\\n s_mov_b32 s22, %12\\n s_mov_b32 s23, %10\\n s_mov_b32 s24, %11\\n"
        "s_mov_b32 s25, %12\\n s_mov_b32 s26, %12\\n s_mov_b32 s27, %11\\n s_mov_b32 vcc_lo, %11\\n s_mov_b32 vcc_hi, %10\\n"
        "s_bitcmp1_b32 %10, 0\\n PAUSE LINE\\n PAUSE EXEC_RESTORE\\n s_cselect_b32 s20, 7, 3\\n PAUSE s_xor_b32 s20, s20, vcc_lo\\n PAUSE"
        "s_add_u32 s20, s20, s40\\n PAUSE v_mov_b32 %0, v8\\n v_mov_b32 %1, v9\\n v_mov_b32 %2, v10\\n v_mov_b32 %3, s26\\n"
        "v_mov_b32 %4, s27\\n v_mov_b32 %5, s20\\n PAUSE"
        : "=&v"(r[0]), "=&v"(r[1]), "=&v"(r[2]), "=&v"(r[3]), "=&v"(r[4]), "=&v"(r[5])
        : "v"(v[0]), "v"(v[1]), "v"(v[2]), "v"(v[3]), "s"(s[0]), "s"(s[1]), "s"(s[2])
        : "v0", "v1", "v2", "v3", "v4", "v5", "v8", "v9", "v10", "s20", "s21", "s22", "s23", "s24", "s25", "s26", "s27",
          "s40", "s42", "s43", "vcc", "scc");
      mix(r[0] + 3 * r[1] + 5 * r[2] + 7 * r[3] + 9 * r[4] + 11 * r[5]);
      """;

  private static final List<String> STATEMENTS =
      List.of(
          // A loop with both kinds of label.
          """
          unsigned r = v[0], n = s[0] % 7;
          asm("again%=: s_cmp_eq_u32 %1, 0 ; done?\\n s_cbranch_scc1 1f\\n v_xad_u32 %0, %0, %1, %0\\n s_sub_u32 %1, %1, 1\\n"
              "s_branch again%=\\n1:" : "+v"(r), "+s"(n) :: "scc");
          mix(r + n);
          """,
          // Each round serves the lanes that agree with the first.
          """
          unsigned r = 0, key = v[0] % 5, first; unsigned long all, left;
          asm("s_mov_b64 %2, exec\\n s_nop 4\\n 0: v_readfirstlane_b32 %1, %4\\n s_nop 4\\n v_cmp_eq_u32 vcc, %1, %4\\n s_nop 4\\n"
              "s_and_saveexec_b64 %3, vcc\\n v_lshl_add_u32 %0, %1, 3, %0\\n s_xor_b64 exec, exec, %3\\n s_cbranch_execnz 0b\\n"
              "s_mov_b64 exec, %2" : "+v"(r), "=&s"(first), "=&s"(all), "=&s"(left) : "v"(key) : "vcc", "scc");
          mix(r + first);
          """,
          """
          unsigned r = v[0];
          if (v[1] & 16) asm("s_nop 4\\n v_add_u32_dpp %0, %0, %0 row_bcast:15 row_mask:0xa\\n s_nop 1\\n"
                             "v_max_u32 %0, %0, %0 wave_shr:1 bound_ctrl:0\\n s_nop 1" : "+v"(r));
          mix(r);
          """,
          """
          unsigned low, high;
          asm volatile("v_add_co_u32 %0, vcc, %1, %2\\n s_nop 1" : "=v"(low) : "v"(v[0]), "v"(v[1]) : "vcc");
          asm volatile("v_addc_co_u32 %0, vcc, 0, %1, vcc" : "=v"(high) : "v"(v[2]) : "vcc");
          mix(low + 3 * high);
          """,
          """
          double r = (int)v[0]; _Float16 h = v[1] % 99;
          asm("v_fma_f64 %0, -|%0|, 0.5, %0\\n v_mul_f16 %1, 3.25, %1\\n s_nop 1" : "+v"(r), "+v"(h));
          mix(r); mix(h);
          """,
          """
          float up, down, x = (int)v[0];
          asm volatile("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1\\n s_nop 2\\n v_mul_f32 %0, 0.3, %2\\n"
                       "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 2\\n s_nop 2\\n v_mul_f32 %1, 0.3, %2\\n"
                       "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 0\\n s_nop 2" : "=&v"(up), "=&v"(down) : "v"(x));
          mix(up); mix(down);
          """,
          """
          Vector<unsigned, 4> r; unsigned old;
          for (int i = 0; i < 4; i++) memory[4 * threadIdx.x + i] = v[i];
          asm volatile("s_waitcnt vmcnt(0)\\n s_nop 4\\n global_atomic_add %1, %2, %4, %3 offset:%5*2 sc0\\n s_waitcnt vmcnt(0)\\n"
                       "global_load_dwordx4 %0, %2, %3 sc1\\n s_waitcnt vmcnt(0)"
                       : "=&v"(r), "=&v"(old) : "v"(16 * threadIdx.x), "s"(memory), "v"(v[5]), "n"(4) : "memory");
          mix(r); mix(old + memory[4 * threadIdx.x + 2]);
          """,
          """
          __shared__ unsigned box[130]; unsigned long r; unsigned other;
          box[threadIdx.x + 64] = v[1];
          asm volatile("ds_write_b32 %2, %3\\n ds_read2_b32 %0, %2 offset1:64\\n ds_swizzle_b32 %1, %3 offset:swizzle(SWAP, 4)\\n"
                       "s_waitcnt lgkmcnt(0)" : "=&v"(r), "=&v"(other) : "v"((unsigned)(size_t)(box + threadIdx.x)), "v"(v[0]) : "memory");
          mix(r); mix(other + box[threadIdx.x ^ 1]);
          """,
          // Sums in AGPRs, from a constant and then in place.
          """
          Vector<float, 16> r; float a = v[0] % 9, b = v[1] % 5;
          asm("s_nop 4\\n v_mfma_f32_16x16x1f32 %0, %1, %2, 1.0 cbsz:1 abid:1\\n v_mfma_f32_16x16x1_4b_f32 %0, %2, %1, %0 blgp:3\\n"
              "s_nop 7\\n s_nop 7" : "=&a"(r) : "v"(a), "v"(b));
          mix(r[0] + 3 * r[5] + 7 * r[15]);
          """,
          // Classes as operands.
          """
          struct Halves { _Float16 x, y; } a = as<Halves>(v); float2 f = {1, float(v[2])}; float sum2 = 1;
          asm volatile("v_dot2_f32_f16 %0, %1, %2, %0\\n s_nop 4" : "+v"(sum2) : "v"(a), "v"(as<Halves>(v + 1)));
          asm("v_pk_add_f16 %0, %0, %0\\n s_nop 1" : "+v"(a));
          asm("v_pk_mul_f32 %0, %0, %0\\n s_nop 1" : "+v"(f));
          mix(sum2); mix(a); mix(f.y);
          """,
          // A store under a compare, as AMD's libraries write it.
          """
          memory[threadIdx.x] = 1;
          asm volatile("s_waitcnt vmcnt(0)\\n v_cmpx_le_u32 exec, 1, %2\\n s_nop 4\\n flat_store_dword %0, %1\\n s_mov_b64 exec, -1\\n s_waitcnt 0"
                       :: "v"(memory + threadIdx.x), "v"(v[0]), "v"(v[1] & 4) : "memory");
          mix(memory[threadIdx.x]);
          """);

  @TempDir Path directory;

  @Test
  void statementsDoWhatTheirInstructionsDo() {
    BesideClang pieces = new BesideClang(directory);
    for (String group : TRANSLATED) {
      String operands = ", %1, %2, %3".substring(0, 4 * (group.charAt(0) - '0'));
      for (String mnemonic : group.substring(2).split(" ", -1)) {
        String input = mnemonic.endsWith("f32") ? "\"v\"(int(v[#]) / 67108864.f)" : "\"v\"(v[#])";
        // clang leaves hazards inside and after the statement to its author.
        pieces.add(
            mnemonic,
            "unsigned r = 0; asm(\"s_nop 4\\n%s %%0%s\\ns_nop 4\" : \"+v\"(r) : %s, %s, %s); mix(r);"
                .formatted(
                    mnemonic,
                    operands,
                    input.replace('#', '0'),
                    input.replace('#', '1'),
                    input.replace('#', '2')));
      }
    }
    STATEMENTS.forEach(statement -> pieces.add(statement, statement));
    pieces.assertAgree("gfx942", "-O3", "-O0");
  }

  static List<String> targets() {
    return SWEEP
        ? List.of(
            "gfx803", "gfx906", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1150",
            "gfx1200")
        : List.of("gfx942", "gfx1100");
  }

  /** Without {@code -Dsweep}, a sample of them. */
  @ParameterizedTest
  @MethodSource("targets")
  void eachAluInstructionOfTheTableWorks(String processor) {
    Target target = Target.parse(processor);
    List<String> lines = new ArrayList<>();
    for (Opcode opcode : Opcode.values()) {
      Format format = opcode.format();
      if (!target.has(opcode) || UNCOMPARED.matcher(opcode.name()).matches()) continue;
      if (target.waveSize() == 32 && opcode.name().endsWith("SAVEEXEC_B64")) continue;
      if (format.isSalu() || format.isValu()) lines.add(plain(opcode, target));
      if (!format.isValu() || !VectorForms.hasWideForm(opcode)) continue;
      if (opcode.results().getFirst().isFloat()) lines.add(plain(opcode, target) + " clamp");
      if (opcode.results().getFirst().bits() <= 32
          && opcode.sources().stream().allMatch(type -> type.bits() <= 32)) {
        MODIFIERS.forEach(modifier -> lines.add(plain(opcode, target) + modifier));
      }
    }
    BesideClang pieces = new BesideClang(directory);
    Random random = new Random(1);
    for (String line : accepted(lines, target)) {
      if (SWEEP || random.nextInt(6) == 0) pieces.add(line, around(line, target));
    }
    pieces.assertAgree(processor, "-O3");
  }

  private static String plain(Opcode opcode, Target target) {
    boolean scalar = opcode.format().isSalu() || opcode.name().startsWith("V_S_");
    List<String> operands = new ArrayList<>();
    for (OperandType type : opcode.results()) {
      boolean inSgprs = scalar || VectorForms.resultFile(opcode) == Register.File.SCALAR;
      operands.add(operand(type, inSgprs, inSgprs ? 26 : 8 + 2 * operands.size(), target));
    }
    if (opcode.format() == Format.VOPC
        && opcode.signature().writesExec()
        && target.atLeast(Generation.GFX10)) {
      operands.clear();
    }
    for (int i = 0; i < opcode.sources().size(); i++) {
      boolean isLane = opcode.name().contains("LANE") && i > 0;
      boolean inSgprs = scalar || isLane || opcode == Opcode.V_WRITELANE_B32;
      String operand =
          operand(opcode.sources().get(i), inSgprs, (inSgprs ? 20 : 0) + 2 * i, target);
      operands.add(isLane && opcode.name().endsWith("LANE_B32") ? "5" : operand);
    }
    return opcode.mnemonic(target.family()) + " " + String.join(", ", operands);
  }

  private static String operand(OperandType type, boolean scalar, int index, Target target) {
    if (type == OperandType.IMM16 || type == OperandType.IMM32) return "0x3456";
    int count = type.registers(target);
    Register register = scalar ? Register.sgpr(index, count) : Register.vgpr(index, count);
    return OperandPrinter.register(type == OperandType.MASK ? target.vcc() : register, target);
  }

  private static List<String> accepted(List<String> lines, Target target) {
    String errors =
        LlvmAssembler.command(target.toString(), target.waveSize())
            .with("-mattr=-real-true16")
            .stdin(String.join("\n", lines))
            .run()
            .err();
    Set<String> refused =
        Pattern.compile("<stdin>:(\\d+):\\d+: error")
            .matcher(errors)
            .results()
            .map(match -> lines.get(Integer.parseInt(match.group(1)) - 1))
            .collect(Collectors.toSet());
    assertTrue(refused.size() < lines.size() - 500, errors);
    return lines.stream().filter(line -> !refused.contains(line)).toList();
  }

  private static String around(String line, Target target) {
    boolean changesExec = line.contains("cmpx") || line.contains("saveexec");
    String move = target.waveSize() == 64 ? "s_mov_b64 %s, %s" : "s_mov_b32 %s, %s";
    String saved = target.waveSize() == 64 ? "s[42:43]" : "s42";
    String exec = OperandPrinter.register(target.exec(), target);
    String pause =
        "s_nop 7\\n" + (target.atLeast(Generation.GFX11) ? "s_waitcnt_depctr 0\\n v_nop\\n" : "");
    return AROUND
        .replace("EXEC_SAVE", move.formatted(saved, exec))
        .replace(
            "EXEC_RESTORE",
            "s_mov_b32 s40, exec_lo\\n" + (changesExec ? move.formatted(exec, saved) : ""))
        .replace("PAUSE", pause)
        .replace("LINE", line);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          v_interp_p1_f32 %0 => 'v_interp_p1_f32': gpucc does not know
          v_permlane64_b32 %0, %0 => 'v_permlane64_b32': gfx942 lacks it
          v_mov_b32 %0, %0 row_shr:99 => '99' must be from 0 to 15
          v_mov_b32 %0, %0 glc => 'glc' is not expected
          v_add_f64 %0, %0, %0 clamp => 32 bits instead of 64
          v_fma_f32 %0, %0, %0, %0 row_shr:1 => 'v_fma_f32'
          v_mov_b32 %0, v7 => writes 'v7'
          s_mov_b64 exec, 1 => changes exec must restore it
          s_branch away => no label 'away'
          s_setpc_b64 vcc => may not leave the statement
          """)
  void refusesByName(String text, String message) {
    Scratch scratch = new Scratch(directory);
    scratch.write("k.cu", "\n__global__ void k(int *p) { asm(\"" + text + "\" : \"+v\"(*p)); }");
    scratch.refused("--offload-arch=gfx942 --cuda-device-only -c k.cu", "k.cu:2:", message);
  }
}
