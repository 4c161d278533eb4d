package gpucc.isa.assembly;

import gpucc.isa.Broadcast;
import gpucc.isa.Dpp;
import gpucc.isa.Feature;
import gpucc.isa.Format;
import gpucc.isa.Generation;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Sdwa;
import gpucc.isa.Target;
import gpucc.isa.encoding.Printer;
import gpucc.isa.encoding.VectorForms;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the words that follow an instruction's operands, such as {@code offset:16 glc}. */
final class ModifierParser {
  private static final Map<String, Integer> FLAGS =
      Map.of(
          "glc", Modifiers.GLC,
          "sc0", Modifiers.SC0,
          "slc", Modifiers.SLC,
          "nt", Modifiers.NT,
          "dlc", Modifiers.DLC,
          "sc1", Modifiers.SC1,
          "offen", Modifiers.OFFEN,
          "idxen", Modifiers.IDXEN,
          "scale_offset", Modifiers.SCALE_OFFSET);

  private static final Map<String, Integer> ROW_CONTROLS =
      Map.of(
          "row_shl", Dpp.ROW_SHL,
          "row_shr", Dpp.ROW_SHR,
          "row_ror", Dpp.ROW_ROR,
          "row_share", Dpp.ROW_SHARE,
          "row_newbcast", Dpp.ROW_SHARE,
          "row_xmask", Dpp.ROW_XMASK);

  private static final Map<String, Integer> FIXED_CONTROLS =
      Map.of(
          "wave_shl:1", Dpp.WAVE_SHL,
          "wave_rol:1", Dpp.WAVE_ROL,
          "wave_shr:1", Dpp.WAVE_SHR,
          "wave_ror:1", Dpp.WAVE_ROR,
          "row_mirror", Dpp.ROW_MIRROR,
          "row_half_mirror", Dpp.ROW_HALF_MIRROR,
          "row_bcast:15", Dpp.ROW_BCAST15,
          "row_bcast:31", Dpp.ROW_BCAST31);

  private static final List<String> SCOPES =
      List.of("SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS");

  private final Opcode opcode;
  private final Target target;

  /** What has not been read yet, by name. A word without a value has the value 1. */
  private final Map<String, String> left = new LinkedHashMap<>();

  ModifierParser(Opcode opcode, Target target, List<String> words) {
    this.opcode = opcode;
    this.target = target;
    for (String word : words) {
      int colon = FIXED_CONTROLS.containsKey(word) ? -1 : word.indexOf(':');
      left.put(
          colon < 0 ? word : word.substring(0, colon), colon < 0 ? "1" : word.substring(colon + 1));
    }
  }

  /** Adds the modifiers to those that the operands gave. */
  Modifiers parse(Modifiers given, boolean isSdwa, int signExtend) {
    Modifiers all = given;
    if (opcode.format().isMemory()) all = memory(all);
    if (opcode.format().isMatrix()) {
      all = matrix(all);
    } else if (opcode.format().isValu()) {
      all = vector(all).withDpp(dpp()).withSdwa(sdwa(isSdwa, signExtend));
    }
    if (!left.isEmpty()) {
      throw new IllegalArgumentException(
          "'" + left.keySet().iterator().next() + "' is not expected");
    }
    return all;
  }

  private int number(String name, int most, int otherwise) {
    String value = left.remove(name);
    return value == null ? otherwise : Expression.upTo(most, value);
  }

  private Modifiers memory(Modifiers given) {
    int flags = 0;
    for (Map.Entry<String, Integer> flag : FLAGS.entrySet()) {
      flags |= number(flag.getKey(), 1, 0) * flag.getValue();
    }
    String scope = left.remove("scope");
    if (scope != null) flags |= indexIn(SCOPES, scope) * Modifiers.SCOPE_SE;
    String hint = left.remove("th");
    if (hint != null) flags |= hint(hint) << Modifiers.HINT_SHIFT;
    flags |= cachePolicy(number("cpol", Integer.MAX_VALUE, 0));
    String offset = left.remove(opcode.hasTwoOffsets() ? "offset0" : "offset");
    long bytes = offset == null ? given.offset() : offset(offset);
    return given
        .withFlags(flags)
        .withOffset(Math.clamp(bytes, Integer.MIN_VALUE, Integer.MAX_VALUE))
        .withOffset1(opcode.hasTwoOffsets() ? number("offset1", 255, 0) : 0);
  }

  private long offset(String text) {
    boolean isPattern = opcode == Opcode.DS_SWIZZLE_B32 && text.startsWith("swizzle(");
    return isPattern ? Swizzles.pattern(text) : Expression.evaluate(text);
  }

  private int hint(String text) {
    String name = text.replaceFirst("^TH_(LOAD|STORE|ATOMIC)_", "");
    if (opcode.isAtomic()) return indexIn(Printer.ATOMIC_HINTS, name);
    return indexIn(Printer.HINTS, name.equals("BYPASS") || name.equals("WB") ? "LU" : name);
  }

  /** gpucc's own {@code cpol:N} takes the bits of the last argument of LLVM's buffer intrinsics. */
  private int cachePolicy(int bits) {
    if (target.atLeast(Generation.GFX12)) {
      return (bits & 7) << Modifiers.HINT_SHIFT | (bits >> 3 & 3) * Modifiers.SCOPE_SE;
    }
    int scope = target.has(Feature.SCOPE_CACHE_BITS) ? (bits >> 4 & 1) * Modifiers.SC1 : 0;
    return (bits & (target.atLeast(Generation.GFX10) ? 7 : 3)) | scope;
  }

  private Modifiers matrix(Modifiers given) {
    if (opcode.format() == Format.MFMA) {
      int blgp = opcode.matrix().isDouble() ? list("neg", 1, 0) : 0;
      return given.withBroadcast(
          new Broadcast(number("cbsz", 7, 0), number("abid", 15, 0), number("blgp", 7, blgp)));
    }
    return given
        .withOpSel(
            opcode.signature().accumulates() ? number("index_key", 3, 0) : list("op_sel", 1, 0))
        .withNeg(list("neg_lo", 1, 0))
        .withNegHigh(list("neg_hi", 1, 0))
        .withClamp(number("clamp", 1, 0) != 0);
  }

  private Modifiers vector(Modifiers given) {
    if (!VectorForms.hasWideForm(opcode)) {
      boolean hasSigns = (given.neg() | given.abs() | given.opSel()) != 0;
      if (hasSigns) throw new IllegalArgumentException("its operands take no modifiers");
      return given;
    }
    int count = opcode.sources().size();
    Modifiers all = given.withClamp(number("clamp", 1, 0) != 0);
    if (opcode.format() == Format.VOP3P) {
      int absent = -1 << count & 7;
      return all.withOpSel(list("op_sel", 1, 0))
          .withOpSelHigh(list("op_sel_hi", 1, Printer.isPacked(opcode) ? 7 : 0) | absent)
          .withNeg(all.neg() | list("neg_lo", 1, 0))
          .withNegHigh(list("neg_hi", 1, 0));
    }
    if (opcode == Opcode.V_BITOP3_B32 || opcode == Opcode.V_BITOP3_B16) {
      all = all.withTruthTable(number("bitop3", 255, 0));
    }
    // The last bit of the list is the result's. These two have another, to choose its byte.
    if (opcode == Opcode.V_CVT_SR_FP8_F32 || opcode == Opcode.V_CVT_SR_BF8_F32) count++;
    int halves = list("op_sel", 1, 0);
    halves = (halves & ~(-1 << count)) | (halves >> count & 1) << Parser.RESULT_HALF;
    int scale = indexIn(List.of(1, 2, 4), number("mul", 4, 1));
    if (indexIn(List.of(1, 2), number("div", 2, 1)) == 1) scale = 3;
    return all.withOpSel(all.opSel() | halves).withOutputScale(scale);
  }

  /** Fields of so many bits, from {@code [a,b,...]} or from one number. */
  private int list(String name, int width, int otherwise) {
    String value = left.remove(name);
    if (value == null) return otherwise;
    if (!value.startsWith("[") || !value.endsWith("]")) {
      return Expression.upTo((1 << 24) - 1, value);
    }
    String[] items = value.substring(1, value.length() - 1).split(",", 8);
    int bits = 0;
    for (int i = 0; i < items.length; i++) {
      bits |= Expression.upTo((1 << width) - 1, items[i]) << (i * width);
    }
    return bits;
  }

  private @Nullable Dpp dpp() {
    if (left.containsKey("dpp8")) {
      return new Dpp(list("dpp8", 3, 0), 15, 15, false, number("fi", 1, 0) != 0, true);
    }
    int control = dppControl();
    if (control < 0) return null;
    // For old code's sake, the assembler sets this bit for a 0 too.
    boolean bound = number("bound_ctrl", 1, -1) >= 0;
    int rows = number("row_mask", 15, 15);
    return new Dpp(
        control, rows, number("bank_mask", 15, 15), bound, number("fi", 1, 0) != 0, false);
  }

  private int dppControl() {
    if (left.containsKey("quad_perm")) return list("quad_perm", 2, 0) & 0xff;
    for (String name : List.copyOf(left.keySet())) {
      Integer row = ROW_CONTROLS.get(name);
      if (row != null) return row + number(name, 15, 0);
      Integer fixed = FIXED_CONTROLS.get(name);
      if (fixed == null) continue;
      if (!name.endsWith("mirror") && !target.has(Feature.DPP_BROADCASTS)) {
        throw new IllegalArgumentException(target.processor() + " lacks '" + name + "'");
      }
      left.remove(name);
      return fixed;
    }
    return -1;
  }

  private @Nullable Sdwa sdwa(boolean isSdwa, int signExtend) {
    boolean selects =
        List.of("dst_sel", "src0_sel", "src1_sel").stream().anyMatch(left::containsKey);
    if (!isSdwa && !selects && signExtend == 0) return null;
    String unused = left.remove("dst_unused");
    return new Sdwa(
        select("dst_sel"),
        unused == null
            ? Sdwa.Unused.PRESERVE
            : named(Sdwa.Unused.values(), unused.replace("UNUSED_", "")),
        select("src0_sel"),
        select("src1_sel"),
        signExtend);
  }

  private Sdwa.Select select(String name) {
    String value = left.remove(name);
    return value == null ? Sdwa.Select.DWORD : named(Sdwa.Select.values(), value);
  }

  private static <T extends Enum<T>> T named(T[] choices, String name) {
    return choices[indexIn(Arrays.stream(choices).map(Enum::name).toList(), name)];
  }

  private static <T> int indexIn(List<T> choices, T value) {
    if (!choices.contains(value)) {
      throw new IllegalArgumentException("'" + value + "' is not expected");
    }
    return choices.indexOf(value);
  }
}
