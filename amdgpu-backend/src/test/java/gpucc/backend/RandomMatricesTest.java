package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import gpucc.emulator.memory.NativeMemory;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.CallingConvention;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Signature;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Variables;
import gpucc.isa.Family;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random chains of matrix instructions, in loops and around calls, with more sums than fit in a
 * file. The reference keeps every word in memory between two steps, so it needs almost no
 * registers, and puts all lanes through a product of which only one warp is to have the result. The
 * emulator checks the wait states of both. {@code -Dgpucc.seeds=N} runs more.
 */
final class RandomMatricesTest {
  private static final List<String> TARGETS =
      List.of("gfx942", "gfx908", "gfx1100", "gfx90a", "gfx950", "gfx1201");
  private static final int THREADS = 64;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("gpucc.seeds", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void registersHoldWhatMemoryWould(int seed) {
    assertArrayEquals(run(seed, true), run(seed, false));
  }

  private static byte[] run(int seed, boolean inMemory) {
    Target target = Target.parse(TARGETS.get(seed % TARGETS.size()));
    Random random = new Random(seed * 0x9e3779b97f4a7c15L);
    int level = random.nextInt(4) == 0 ? 0 : 3;
    int mostVgprs = random.nextInt(3) == 0 ? 64 + 8 * random.nextInt(8) : 0;
    Chains chains = new Chains(random, target, inMemory);
    Gpu gpu = new Gpu(chains.module, target, new Backend.Options(level, mostVgprs, true, false));
    byte[] data = new byte[4 * THREADS * chains.count];
    random.nextBytes(data);
    for (int i = 0; i < data.length; i++) data[i] &= 0xb7; // No NaN or infinity, and few overflows.
    long address = gpu.upload(data);
    gpu.launch(THREADS, address, 3);
    return NativeMemory.read(address, data.length);
  }

  /** The kernel {@code k(words, rounds)}. */
  private static final class Chains {
    final Module module = new Module("chains", Module.AMDGCN);
    final int count;
    private final Random random;
    private final Target target;
    private final boolean inMemory;
    private final Builder builder = new Builder();
    private final List<Opcode> opcodes;
    private final List<Instruction> slots = new ArrayList<>();
    private final Function callee;
    private final boolean calls;
    private final Value thread;
    private final Value own;

    Chains(Random random, Target target, boolean inMemory) {
      this.random = random;
      this.target = target;
      this.inMemory = inMemory;
      count = 32 * (2 + random.nextInt(random.nextBoolean() ? 4 : 12));
      calls = random.nextInt(5) == 0;
      List<Opcode> all = new ArrayList<>(Arrays.asList(Opcode.values()));
      all.removeIf(it -> !it.format().isMatrix() || !target.has(it));
      Collections.shuffle(all, random);
      opcodes = all.subList(0, 1 + random.nextInt(4));
      callee = module.addFunction("f", Signature.of(Type.I32, Type.I32));
      builder.positionAtEnd(callee.addBlock("entry"));
      builder.ret(
          multiply(opcodes.getFirst(), Collections.nCopies(64, callee.argument(0)), "").getLast());

      Function kernel = module.addFunction("k", Signature.of(Type.VOID, Type.GLOBAL_PTR, Type.I64));
      kernel.setConvention(CallingConvention.KERNEL);
      if (random.nextInt(4) > 0) {
        kernel.setAttributes(kernel.attributes().with(Function.FLAT_WORK_GROUP_SIZE, "1,64"));
      }
      builder.positionAtEnd(kernel.addBlock("entry"));
      Variables variables = new Variables(kernel);
      for (int i = 0; i <= count; i++) slots.add(variables.create(Type.I32));
      thread = builder.intrinsic(Intrinsic.AMDGCN_WORKITEM_ID_X);
      own = builder.element(kernel.argument(0), builder.zext(thread, Type.I64), 4L * count, 0);
      for (int i = 0; i < count; i++) {
        set(i, builder.load(Type.I32, builder.offset(own, 4L * i), 4));
      }
      loop(builder.trunc(kernel.argument(1), Type.I32));
      for (int i = 0; i < count; i++) builder.store(builder.offset(own, 4L * i), get(i), 4);
      builder.ret();
      variables.promote();
      DeadCode.run(kernel);
    }

    private Value get(int word) {
      return inMemory
          ? builder.load(Type.I32, builder.offset(own, 4L * word), 4)
          : Variables.read(builder, slots.get(word));
    }

    private void set(int word, Value value) {
      if (inMemory) builder.store(builder.offset(own, 4L * word), value, 4);
      else Variables.write(builder, slots.get(word), value);
    }

    private void loop(Value rounds) {
      Variables.write(builder, slots.getLast(), rounds);
      Block head = builder.function().addBlock("loop");
      builder.branch(head);
      builder.positionAtEnd(head);
      for (int n = 5 + random.nextInt(40); n > 0; n--) step();
      Value left = builder.binary(Op.ADD, Variables.read(builder, slots.getLast()), -1);
      Variables.write(builder, slots.getLast(), left);
      Block end = builder.function().addBlock("end");
      builder.branch(builder.compare(Predicate.SGT, left, 0), head, end);
      builder.positionAtEnd(end);
    }

    private void step() {
      int word = random.nextInt(count);
      switch (random.nextInt(12)) {
        case 0, 1 ->
            set(
                word,
                builder.xor(
                    get(random.nextInt(count)), builder.binary(Op.AND, get(word), 0x03030303)));
        case 2 -> set(word, calls ? builder.call(callee, get(word)) : thread);
        case 3 ->
            under(
                builder.compare(Predicate.NE, Variables.read(builder, slots.getLast()), 2),
                () -> product(null));
        case 4 -> {
          Value isUpper = builder.compare(Predicate.UGE, thread, 32);
          Value active = random.nextBoolean() ? isUpper : builder.not(isUpper);
          if (inMemory) product(active);
          else under(active, () -> product(active));
        }
        default -> product(null);
      }
    }

    private void under(Value condition, Runnable body) {
      Block then = builder.function().addBlock("then");
      Block after = builder.function().addBlock("after");
      builder.branch(condition, then, after);
      builder.positionAtEnd(then);
      body.run();
      builder.branch(after);
      builder.positionAtEnd(after);
    }

    /** Mostly adds to a tile in place. With {@code active}, only in some lanes. */
    private void product(Value active) {
      Opcode opcode = opcodes.get(random.nextInt(opcodes.size()));
      int size = opcode.results().getFirst().registers(target);
      int result = random.nextInt(count / size) * size;
      List<Value> words = new ArrayList<>();
      for (int source = 0; source < 2; source++) {
        int length = opcode.sources().get(source).registers(target);
        int first = random.nextInt(count / length) * length;
        for (int i = 0; i < length; i++) {
          Value word = get(first + i);
          words.add(
              active != null && inMemory ? builder.select(active, word, Constant.i32(0)) : word);
        }
      }
      int addend = random.nextInt(4) > 0 ? result : random.nextInt(count - size);
      boolean fromZero = random.nextInt(6) == 0;
      for (int i = 0; i < size; i++) words.add(fromZero ? Constant.i32(0) : get(addend + i));
      words.add(Constant.i32(0x4e9cd84e));
      List<Value> sums = multiply(opcode, words, active != null && !inMemory ? " partial" : "");
      for (int i = 0; i < size; i++) {
        set(
            result + i,
            active != null && inMemory
                ? builder.select(active, sums.get(i), get(result + i))
                : sums.get(i));
      }
    }

    private List<Value> multiply(Opcode opcode, List<? extends Value> given, String suffix) {
      int size = opcode.results().getFirst().registers(target);
      int factors =
          opcode.sources().get(0).registers(target) + opcode.sources().get(1).registers(target);
      List<Value> words =
          new ArrayList<>(
              given.subList(0, factors + size + (opcode.signature().accumulates() ? 1 : 0)));
      for (int i = 0; i < factors && target.family() == Family.GFX1100; i++) {
        Value lane =
            builder.intrinsic(Intrinsic.AMDGCN_MBCNT_LO, Constant.i32(-1), Constant.i32(0));
        words.set(
            i,
            builder.intrinsic(
                Intrinsic.AMDGCN_DS_BPERMUTE,
                builder.shl(builder.binary(Op.AND, lane, 15), 2),
                words.get(i)));
      }
      Value sums =
          builder.assembly(
              Intrinsic.GCN_MATRIX, opcode.mnemonic(target.family()) + suffix, size, words);
      return IntStream.range(0, size).mapToObj(i -> builder.extractElement(sums, i)).toList();
    }
  }
}
