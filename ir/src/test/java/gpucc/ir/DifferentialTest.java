package gpucc.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.fail;

import gpucc.ir.opt.Optimizer;
import gpucc.ir.pass.Pass;
import gpucc.ir.pass.PassRunner;
import gpucc.ir.text.IrParser;
import gpucc.ir.text.IrPrinter;
import gpucc.testing.Oracle;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random programs do the same before and after optimisation. {@code main FIRST COUNT} runs more.
 */
class DifferentialTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void randomProgramsKeepTheirMeaning(int level) throws Exception {
    for (long seed = 0; seed < (level == 0 ? 60 : 300); seed++) check(seed, level);
  }

  /** This program's locals are cut into a piece of three bytes once its copies are lowered. */
  @Test
  void oddPiecesOfLocalsAreLegalisedWithoutOptimising() throws Exception {
    check(30952, 0);
  }

  /** LLVM's optimiser agrees with the interpreter on what the programs mean. */
  @Test
  void llvmKeepsTheirMeaningToo() {
    for (long seed = 0; seed < 12; seed++) {
      Module module = RandomProgram.generate(seed);
      String text =
          Oracle.tool("opt-22", "-S", "-passes=inline,function(sroa,early-cse,simplifycfg,gvn)")
              .stdin(IrPrinter.print(module))
              .output();
      assertEquals(
          run(module, seed, true),
          run(IrParser.parse(text, "llvm.ll"), seed, false),
          "seed " + seed);
    }
  }

  static void main(String[] arguments) throws Exception {
    long first = Long.parseLong(arguments[0]);
    int failures = 0;
    for (long seed = first; seed < first + Long.parseLong(arguments[1]) && failures < 6; seed++) {
      try {
        check(seed, seed % 8 == 0 ? 0 : 3);
      } catch (AssertionError | RuntimeException e) {
        Throwable cause = e.getCause() == null ? e : e.getCause();
        System.out.println(
            "seed "
                + seed
                + ": "
                + e
                + " at "
                + cause.getStackTrace()[0]
                + " "
                + cause.getStackTrace()[1]);
        failures++;
      }
    }
  }

  private static void check(long seed, int level) throws Exception {
    Module module = RandomProgram.generate(seed);
    List<Object> expected = run(module, seed, true);
    Optimizer.run(module, options(seed, level), new PassRunner(PassRunner.Options.quiet(true)));
    if (!expected.equals(run(module, seed, false))) blame(seed, level, expected);
    assertLegal(module);
    if (seed % 16 == 0) {
      assertEquals(expected, run(IrParser.parse(IrPrinter.print(module), "printed"), seed, false));
    }
  }

  private static Optimizer.Options options(long seed, int level) {
    return new Optimizer.Options(level, 64, seed % 2 == 0);
  }

  private static void blame(long seed, int level, List<Object> expected) throws Exception {
    Module module = RandomProgram.generate(seed);
    for (Pass pass : Optimizer.passes(options(seed, level))) {
      String before = IrPrinter.print(module);
      new PassRunner(PassRunner.Options.quiet(true)).run(List.of(pass), module);
      if (expected.equals(run(module, seed, false))) continue;
      Path folder =
          Files.createDirectories(
              Path.of(System.getProperty("java.io.tmpdir"), "gpucc-seed-" + seed));
      Files.writeString(folder.resolve("before.ll"), before);
      Files.writeString(folder.resolve("after.ll"), IrPrinter.print(module));
      fail("pass '" + pass.name() + "' changes the result; see " + folder);
    }
    fail("seed " + seed + " gives another result, but not pass by pass");
  }

  private static List<Object> run(Module module, long seed, boolean strict) {
    List<Object> results = new ArrayList<>();
    Random random = new Random(seed);
    for (int trial = 0; trial < 3; trial++) {
      Interpreter interpreter = new Interpreter(module, strict);
      byte[] bytes = new byte[3 * RandomProgram.BUFFER_BYTES];
      random.nextBytes(bytes);
      for (int n = 0; trial == 2 && n < bytes.length; n++) {
        bytes[n] = (byte) (n % 8 == 0 ? bytes[n] % 4 : 0);
      }
      long base = interpreter.allocate(bytes.length);
      interpreter.write(base, bytes);
      List<Object> arguments = new ArrayList<>();
      for (long value :
          new long[] {
            base,
            base + 16L * trial,
            base + 2 * RandomProgram.BUFFER_BYTES,
            random.nextInt(20),
            random.nextInt(40)
          }) {
        arguments.add(BigInteger.valueOf(value));
      }
      try {
        interpreter.call(module.function("kernel"), arguments);
      } catch (Interpreter.Undefined e) {
        if (strict && !e.getMessage().equals("too many steps")) throw e;
        results.add(e.getMessage());
      }
      results.add(HexFormat.of().formatHex(interpreter.read(base, bytes.length)));
      results.add(interpreter.events);
    }
    return results;
  }

  private static void assertLegal(Module module) {
    for (Function function : module.definedFunctions()) {
      for (Block block : function.blocks()) {
        for (Instruction i : block) {
          assertFalse(
              i.is(Op.SWITCH)
                  || i.is(Op.FREEZE)
                  || i.is(Intrinsic.MEMCPY)
                  || i.is(Intrinsic.MEMMOVE),
              i::toString);
          assertFalse(
              i.type().isInt() && !List.of(1, 8, 16, 32, 64).contains(i.type().bits()),
              i::toString);
          assertFalse(
              i.type().isVector() && !i.is(Op.LOAD) && !i.is(Op.INSERTELEMENT) && !i.is(Op.BITCAST),
              i::toString);
        }
      }
    }
  }
}
