package gpucc.isa;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.isa.assembly.Parser;
import gpucc.isa.encoding.Decoder;
import gpucc.isa.encoding.DualIssue;
import gpucc.isa.encoding.Encoder;
import gpucc.isa.encoding.Printer;
import gpucc.testing.Command;
import gpucc.testing.LlvmAssembler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every row of the table, with random operands, against llvm-mc and back through the decoder and
 * the parser.
 */
class InstructionTableTest {
  private static final int VARIANTS = Integer.getInteger("gpucc.variants", 8);

  /** What inline assembly has no use for, or reads by itself. */
  private static final String NOT_FOR_STATEMENTS = ".*(ttmp|_base|s_waitcnt |s_c?branch|s_call).*";

  static Stream<Target> targets() {
    Stream<Target> all = Arrays.stream(Processor.values()).map(Target::of);
    return Stream.concat(
        all,
        Stream.of("gfx1030", "gfx1100", "gfx1200").map(id -> Target.parse(id).withWaveSize(64)));
  }

  @ParameterizedTest
  @MethodSource("targets")
  void rowsEncodeAsLlvmDoesAndDecodeBack(Target target) {
    List<Instruction> samples = samples(target);
    StringBuilder text = new StringBuilder();
    for (Instruction sample : samples) text.append(Printer.print(sample, target)).append('\n');
    Command.Result result =
        LlvmAssembler.command(target.toString(), target.waveSize())
            .with("-show-encoding")
            .stdin(text.toString())
            .run();
    Map<Integer, String> refusals = new HashMap<>();
    Pattern.compile("<stdin>:(\\d+):\\d+: error: (.*)")
        .matcher(result.err())
        .results()
        .forEach(match -> refusals.put(Integer.parseInt(match.group(1)) - 1, match.group(2)));
    Iterator<String> encodings =
        Pattern.compile("encoding: \\[(.*)]")
            .matcher(result.out())
            .results()
            .map(match -> match.group(1))
            .iterator();

    Decoder decoder = new Decoder(target);
    Encoder encoder = new Encoder(target);
    Set<Opcode> unchecked = EnumSet.allOf(Opcode.class);
    unchecked.removeIf(opcode -> !target.has(opcode));
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      Instruction sample = samples.get(i);
      String line = Printer.print(sample, target);
      if (refusals.containsKey(i)) continue;
      unchecked.remove(sample.opcode());
      String expected = encodings.next();
      byte[] bytes = bytes(encoder.encode(sample));
      if (!expected.equals(hex(bytes))) {
        faults.add(line + " is " + hex(bytes) + ", not " + expected);
        continue;
      }
      Decoder.Decoded decoded = decoder.decode(ByteBuffer.wrap(bytes), 0);
      String again = Printer.print(decoded.instruction(), target);
      if (decoded.size() != bytes.length
          || !again.equals(line)
          || !Arrays.equals(bytes, bytes(encoder.encode(decoded.instruction())))) {
        faults.add(line + " decodes to " + again);
      }
      if (sample.modifiers().dual() == null && !line.matches(NOT_FOR_STATEMENTS)) {
        String read = readAgain(line, target);
        if (!read.equals(line.replaceFirst("_e64", "").replaceFirst("_e32", ""))) {
          faults.add(line + " reads as " + read);
        }
      }
    }
    assertEquals(List.of(), faults);
    assertEquals(Set.of(), unchecked, "llvm-mc refused every sample of these");
    // The rest have a modifier or a kind of operand that their opcode lacks.
    assertTrue(
        refusals.size() < samples.size() / 6,
        refusals.size() + " of " + samples.size() + " refused");
  }

  /** The parser leaves the choice of encoding to the encoder. */
  private static String readAgain(String line, Target target) {
    try {
      return Printer.print(Parser.parse(line, target), target)
          .replaceFirst("_e64", "")
          .replaceFirst("_e32", "");
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }

  private static List<Instruction> samples(Target target) {
    RandomInstructions random = new RandomInstructions(target, target.processor().ordinal());
    List<Instruction> samples = new ArrayList<>();
    for (Opcode opcode : Opcode.values()) {
      for (int i = 0; i < VARIANTS && target.has(opcode); i++) {
        samples.add(random.next(opcode, i < 2));
      }
    }
    List<Opcode> duals =
        Arrays.stream(Opcode.values())
            .filter(opcode -> DualIssue.number(opcode, target) >= 0)
            .toList();
    for (Opcode x : target.waveSize() == 32 ? duals : List.<Opcode>of()) {
      for (Opcode y : duals) samples.addAll(List.of(random.pair(x, y), random.pair(x, y)));
    }
    Encoder encoder = new Encoder(target);
    samples.removeIf(sample -> !isEncodable(encoder, sample));
    return samples;
  }

  private static boolean isEncodable(Encoder encoder, Instruction instruction) {
    try {
      return encoder.encode(instruction).length > 0;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  private static byte[] bytes(int[] words) {
    ByteBuffer buffer = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    buffer.asIntBuffer().put(words);
    return buffer.array();
  }

  private static String hex(byte[] bytes) {
    return HexFormat.ofDelimiter(",").withPrefix("0x").formatHex(bytes);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void randomBytesDecodeOrAreCalledUnknown(Target target) {
    Decoder decoder = new Decoder(target);
    Random random = new Random(1);
    byte[] bytes = new byte[16];
    int known = 0;
    for (int i = 0; i < 2000; i++) {
      random.nextBytes(bytes);
      try {
        Printer.print(decoder.decode(ByteBuffer.wrap(bytes), 0).instruction(), target);
        known++;
      } catch (Decoder.UnknownInstructionException e) {
        assertTrue(e.getMessage().startsWith("unknown instruction 0x"));
      }
    }
    assertTrue(known > 500);
  }

  @Test
  void refusesWhatTheHardwareWouldMisread() {
    Encoder encoder = new Encoder(Target.of(Processor.GFX942));
    Register v0 = Register.vgpr(0);
    Register pair = Register.vgpr(0, 2);
    for (Instruction wrong :
        List.of(
            Instruction.of(Opcode.V_ADD_F32, v0, Register.sgpr(0), Register.sgpr(1)),
            Instruction.of(Opcode.V_CNDMASK_B32, v0, Register.sgpr(0), v0, Register.VCC),
            Instruction.of(Opcode.V_FMA_F32, v0, v0, v0, Operand.constant(1000)),
            Instruction.of(Opcode.V_ADD_F64, Register.vgpr(1, 2), pair, pair),
            Instruction.of(Opcode.V_RCP_F64, pair, Operand.constant(Double.doubleToLongBits(0.1))),
            Instruction.of(Opcode.S_MOV_B64, Register.sgpr(1, 2), Register.EXEC),
            Instruction.of(Opcode.S_MOV_B64, Register.VCC, Operand.constant(-100)),
            Instruction.of(
                Opcode.S_ADD_U32, Register.M0, Operand.constant(100), Operand.constant(200)),
            Instruction.of(Opcode.GLOBAL_LOAD_DWORD, v0, pair, Operand.OFF)
                .with(Modifiers.NONE.withOffset(4096)),
            Instruction.of(Opcode.V_MAD_F32, v0, v0, v0, v0))) {
      assertThrows(IllegalArgumentException.class, () -> encoder.encode(wrong), wrong::toString);
    }
  }
}
