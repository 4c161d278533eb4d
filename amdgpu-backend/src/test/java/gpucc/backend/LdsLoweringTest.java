package gpucc.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.backend.expand.LdsLowering;
import gpucc.ir.Block;
import gpucc.ir.CompileException;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Module;
import gpucc.ir.Value;
import gpucc.ir.text.IrParser;
import gpucc.isa.Target;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The addresses of LDS variables and the numbers of named barriers. */
class LdsLoweringTest {
  private static final String BARRIER =
      " = internal addrspace(3) global target(\"amdgcn.named.barrier\", 0) poison\n";

  private static Module lower(String text, String processor) {
    Module module = IrParser.parse("target triple = \"amdgcn-amd-amdhsa\"\n" + text, "test.ll");
    LdsLowering.run(module, Target.parse(processor));
    return module;
  }

  @Test
  void whatAKernelReachesNeverOverlaps() {
    for (int seed = 0; seed < 200; seed++) {
      Module module = lower(randomModule(new Random(seed)), "gfx942");
      for (Function kernel : module.definedFunctions()) {
        if (!kernel.isKernel()) continue;
        Set<GlobalVariable> reached = new HashSet<>();
        collect(kernel, new HashSet<>(), reached);
        boolean[] taken = new boolean[LdsLowering.size(kernel)];
        for (GlobalVariable variable : reached) {
          int address = LdsLowering.address(variable);
          assertEquals(0, address % variable.alignment(), "seed " + seed);
          if (variable.isDeclaration()) assertEquals(taken.length, address, "seed " + seed);
          for (int i = address; i < address + variable.valueType().size(); i++) {
            assertFalse(taken[i], "seed " + seed);
            taken[i] = true;
          }
        }
      }
    }
  }

  private static String randomModule(Random random) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 10; i++) {
      String definition =
          i < 2
              ? "external addrspace(3) global [0 x i8]"
              : "internal addrspace(3) global [" + (1 + random.nextInt(99)) + " x i8] poison";
      text.append("@v" + i + " = " + definition + ", align " + (1 << random.nextInt(5)) + "\n");
    }
    for (int i = 0; i < 9; i++) {
      text.append("define " + (i < 5 ? "" : "amdgpu_kernel ") + "void @f" + i + "() {\n");
      for (int j = random.nextInt(4); j > 0; j--) {
        text.append("store i8 1, ptr addrspace(3) @v" + random.nextInt(10) + "\n");
      }
      for (int j = random.nextInt(3); j > 0; j--) {
        text.append("call void @f" + random.nextInt(5) + "()\n");
      }
      text.append("ret void\n}\n");
    }
    return text.toString();
  }

  private static void collect(Function function, Set<Function> seen, Set<GlobalVariable> reached) {
    if (!seen.add(function)) return;
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        for (Value operand : instruction.operands()) {
          if (operand instanceof GlobalVariable variable) reached.add(variable);
          if (operand instanceof Function callee) collect(callee, seen, reached);
        }
      }
    }
  }

  @Test
  void anIndirectCallReachesEveryFunctionWhoseAddressIsTaken() {
    Module module =
        lower(
            """
            @tile = internal addrspace(3) global [100 x i8] poison
            @table = addrspace(1) global [1 x ptr] [ptr @callee]
            define void @callee() { store i8 1, ptr addrspace(3) @tile
            ret void
            }
            define amdgpu_kernel void @indirect(ptr %f) { call void %f()
            ret void
            }
            define amdgpu_kernel void @other() {
            ret void
            }
            """,
            "gfx942");
    assertEquals(100, LdsLowering.size(module.function("indirect")));
    assertEquals(0, LdsLowering.size(module.function("other")));
  }

  @Test
  void addressesInsideAConstantVectorCount() {
    Module module =
        lower(
            """
            @a = internal addrspace(3) global i32 poison
            @b = internal addrspace(3) global i32 poison
            define amdgpu_kernel void @k(ptr %out) {
              store <2 x ptr addrspace(3)> <ptr addrspace(3) @a, ptr addrspace(3) @b>, ptr %out
              ret void
            }
            """,
            "gfx942");
    assertEquals(8, LdsLowering.size(module.function("k")));
  }

  @Test
  void sharedBarriersComeFirstAndTheRestAreClonedForEachKernel() {
    String join = "call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3) @";
    String text =
        "@shared"
            + BARRIER
            + "@own"
            + BARRIER
            + "define void @f() { "
            + join
            + "shared)\nret void\n}\n";
    for (String name : new String[] {"b", "a"}) {
      text +=
          "define amdgpu_kernel void @"
              + name
              + "() { call void @f()\n"
              + join
              + "own)\nret void\n}\n";
    }
    Module module = lower(text, "gfx1250");
    assertEquals(0x802010, LdsLowering.address(module.variable("shared")));
    assertEquals(0x802020, LdsLowering.address(module.variable("own")));
    assertEquals(0x802020, LdsLowering.address(module.variable("own.a")));
    assertEquals(2, LdsLowering.namedBarriers(module.function("a")));
    assertEquals(0, LdsLowering.size(module.function("a")));
    String whole = text;
    assertTrue(
        assertThrows(CompileException.class, () -> lower(whole, "gfx1201"))
            .getMessage()
            .contains("named barriers are not available on gfx1201"));
  }

  @Test
  void tooMuchIsRefusedWithBothNumbers() {
    String text =
        "@big = internal addrspace(3) global [70000 x i8] poison\ndefine amdgpu_kernel void @k() { store i8 1, ptr addrspace(3) @big\nret void\n}\n";
    assertEquals(
        "kernel 'k' uses 70000 bytes of shared memory, but gfx942 has 65536",
        assertThrows(CompileException.class, () -> lower(text, "gfx942")).getMessage());
    assertEquals(70000, LdsLowering.size(lower(text, "gfx950").function("k")));
  }
}
