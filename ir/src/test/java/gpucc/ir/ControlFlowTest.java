package gpucc.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.ir.analysis.Dominators;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Loops;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Analyses and passes on arbitrary graphs, irreducible ones included. */
class ControlFlowTest {
  /** Each block hashes its number into a variable, and leaves once the fuel is spent. */
  private static Module graph(long seed) {
    Random random = new Random(seed * 7919);
    Module module = new Module("graph", Module.AMDGCN);
    Function function = module.addFunction("f", Signature.of(Type.I32, Type.I32));
    Builder b = Builder.atEnd(function.addBlock("entry"));
    Instruction hash = b.alloca(Type.I32, 4);
    Instruction fuel = b.alloca(Type.I32, 4);
    b.store(hash, function.argument(0), 4);
    b.store(fuel, Constant.i32(0), 4);
    List<Block> blocks = new ArrayList<>();
    for (int n = 2 + random.nextInt(10); n >= 0; n--) blocks.add(function.addBlock(""));
    b.branch(blocks.getFirst());
    for (int n = 0; n < blocks.size() - 1; n++) {
      b.positionAtEnd(blocks.get(n));
      Value value = b.load(Type.I32, hash, 4);
      if (random.nextBoolean()) b.store(hash, b.binary(Op.ADD, b.binary(Op.MUL, value, 33), n), 4);
      Block forward = blocks.get(n + 1 + random.nextInt(blocks.size() - n - 1));
      int other = random.nextInt(blocks.size());
      Value condition = b.compare(Predicate.NE, b.binary(Op.AND, value, 1 + random.nextInt(7)), 0);
      if (other <= n) {
        Value used = b.binary(Op.ADD, b.load(Type.I32, fuel, 4), 1);
        b.store(fuel, used, 4);
        Value left = b.compare(Predicate.SLT, used, 1 + random.nextInt(20));
        condition = random.nextBoolean() ? left : b.and(left, condition);
      }
      if (random.nextInt(4) == 0) b.branch(forward);
      else b.branch(condition, blocks.get(other), forward);
    }
    b.positionAtEnd(blocks.getLast());
    b.ret(b.add(b.load(Type.I32, hash, 4), b.load(Type.I32, fuel, 4)));
    return module;
  }

  private static Set<Block> reached(Block start, Block avoided) {
    Set<Block> seen = new HashSet<>();
    List<Block> work = new ArrayList<>(List.of(start));
    while (!work.isEmpty()) {
      Block block = work.removeLast();
      if (block != avoided && seen.add(block)) work.addAll(block.successors());
    }
    return seen;
  }

  @Test
  void dominatorsAndLoopsMatchTheirDefinitions() {
    for (int seed = 0; seed < 300; seed++) {
      Function function = graph(seed).function("f");
      Dominators dominators = Dominators.of(function);
      Dominators post = Dominators.post(function);
      for (Block a : dominators.order()) {
        for (Block b : dominators.order()) {
          assertEquals(!reached(function.entry(), a).contains(b), dominators.dominates(a, b));
          assertEquals(!reached(b, a).contains(function.blocks().getLast()), post.dominates(a, b));
        }
      }
      for (Loop loop : Loops.of(function).all()) {
        for (Block block : dominators.order()) {
          boolean returns =
              reached(block, loop.header()).stream().anyMatch(loop.latches()::contains);
          assertEquals(
              block == loop.header() || (returns && dominators.dominates(loop.header(), block)),
              loop.contains(block));
        }
      }
    }
  }

  @Test
  void optimisedGraphsTakeTheSamePaths() {
    for (int seed = 0; seed < Integer.getInteger("trials", 500); seed++) {
      Module original = graph(seed);
      Module optimized = Fixture.optimize(graph(seed), 3);
      for (int input = 0; input < 8; input++) {
        BigInteger x = BigInteger.valueOf(input * 37);
        assertEquals(Fixture.run(original, x), Fixture.run(optimized, x), "seed " + seed);
      }
    }
  }
}
