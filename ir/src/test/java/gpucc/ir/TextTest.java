package gpucc.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.ir.text.IrParser;
import gpucc.ir.text.IrPrinter;
import gpucc.testing.Oracle;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
  private static final String TOUR =
      """
      %pair = type { i8, <{ i16, double }> }
      $shared = comdat any
      @"odd name\\01" = private unnamed_addr addrspace(4) constant [3 x i8] c"a\\22\\00", align 1
      @shared = linkonce_odr protected addrspace(1) externally_initialized global %pair zeroinitializer, section "s", comdat
      @link = addrspace(1) global ptr addrspacecast (ptr addrspace(1) getelementptr (%pair, ptr addrspace(1) @shared, i64 0, i32 1, i32 1) to ptr)
      @numbers = addrspace(1) global { half, bfloat, float, i128 } { half 0xH7C01, bfloat 0xR3F80, float 0x7FF4000000000000, i128 -2 }
      @gate = internal addrspace(3) global target("amdgcn.named.barrier", 0) poison, !absolute_symbol !2
      @llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @link to ptr)], section "llvm.metadata"
      declare nonnull align 8 dereferenceable_or_null(8) ptr @cell(i32 signext, ...) #0
      define amdgpu_kernel void @k(ptr addrspace(4) byref(%pair) align 8 %0, ptr addrspace(1) noalias captures(none) %out) #0 !reqd_work_group_size !3 {
        %2 = call ptr (i32, ...) @cell(i32 1, double 0.25)
        %3 = cmpxchg weak volatile ptr %2, i32 0, i32 1 syncscope("agent-one-as") release acquire, align 4
        %4 = extractvalue { i32, i1 } %3, 0
        br label %loop
      loop:
        %i = phi i32 [ %4, %1 ], [ %next, %loop ], [ %next, %loop ]
        %next = add nuw nsw i32 %i, 1
        %v = load <2 x float>, ptr addrspace(1) %out, !nontemporal !4
        %w = shufflevector <2 x float> %v, <2 x float> splat (float 1.0), <3 x i32> <i32 3, i32 poison, i32 0>
        %x = tail call fast <3 x float> @llvm.sqrt.v3f32(<3 x float> %w), !fpmath !5
        store <3 x float> %x, ptr addrspace(1) %out
        %old = atomicrmw fadd ptr addrspace(1) %out, float 2.0 syncscope("workgroup") monotonic
        switch i32 %next, label %loop [ i32 5, label %loop
                                        i32 9, label %done ], !llvm.loop !0
      done:
        fence seq_cst
        ret void
      }
      attributes #0 = { nounwind memory(argmem: read) "amdgpu-flat-work-group-size"="1,64" }
      !0 = distinct !{!0, !1}
      !1 = !{!"llvm.loop.unroll.count", i32 4}
      !2 = !{i32 16, i32 17}
      !3 = !{i32 8, i32 4, i32 1}
      !4 = !{i32 1}
      !5 = !{float 2.5}
      """;

  @Test
  void printsWhatItReads() {
    Module module = IrParser.parse(TOUR, "tour.ll");
    String text = IrPrinter.print(module);
    assertEquals(text, IrPrinter.print(IrParser.parse(text, "again.ll")));
    assertEquals(32, module.function("k").maxWorkgroupSize());
    assertEquals(3, ((Constant.Address) module.variable("link").initializer()).offset());
    assertEquals(
        0x7fa00000, ((Constant.Fp) module.variable("numbers").initializer().member(2)).bits());
    assertTrue(text.contains("syncscope(\"agent\") acq_rel acquire"), text);
    assertTrue(text.contains("!\"llvm.loop.unroll.count\", i32 4"), text);
  }

  @Test
  void carriesSourceLocationsThroughText() {
    Module module = IrParser.parse(TOUR, "d\u00E9j\u00E0 \"\u4E2D\"\n.cu");
    Module again = IrParser.parse(IrPrinter.printWithLocations(module), "object");
    assertEquals(IrPrinter.printWithLocations(module), IrPrinter.printWithLocations(again));
    assertEquals(
        module.function("k").entry().first().location(),
        again.function("k").entry().first().location());
    assertEquals(module.variable("link").location(), again.variable("link").location());
  }

  @Test
  void readsFilesAsEditorsSaveThem() {
    String saved = "\u00EF\u00BB\u00BF; caf\u00E9\r\n" + TOUR.replace("\n", "\r\n");
    assertEquals(
        IrPrinter.print(IrParser.parse(TOUR, "a")), IrPrinter.print(IrParser.parse(saved, "a")));
  }

  @Test
  void llvmAcceptsWhatIsPrinted() {
    List<Module> modules = new ArrayList<>(List.of(IrParser.parse(TOUR, "tour.ll")));
    for (int seed = 0; seed < 4; seed++) {
      modules.add(RandomProgram.generate(seed));
      modules.add(Fixture.optimize(RandomProgram.generate(seed), 3));
    }
    for (Module module : modules) {
      assertEquals(
          "", Oracle.tool("llvm-as-22", "-o", "/dev/null").stdin(IrPrinter.print(module)).output());
    }
  }

  @Test
  void readsTypedPointers() {
    Module module =
        Fixture.parse(
            """
            %node = type { %node*, i32 }
            define i32 @f(i32 %x) {
              %n = alloca %node
              %p = getelementptr %node, %node* %n, i8 0, i32 1
              %q = bitcast i32* %p to float*
              store float 1.0, float* %q
              %r = load i32, i32* %p
              ret i32 %r
            }
            """);
    assertEquals(
        BigInteger.valueOf(0x3f800000), Fixture.run(Fixture.optimize(module, 3), BigInteger.ZERO));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %a = va_arg ptr null, i32                  | 6  | unknown instruction 'va_arg'
          %a = call i32 @llvm.amdgcn.nothing(i32 1)  | 6  | unknown intrinsic 'llvm.amdgcn.nothing'
          %a = call i32 @llvm.smin.i32(i32 1)        | 6  | invalid operand or result types
          %a = add i32 %b, 1                         | 14 | '%b' is not defined
          %a = add i64 %x, 1                         | 14 | '%x' has type 'i32', not 'i64'
          %a = add i32 %a, 1                         | 6  | a value is used where its definition may not have run
          %a = fadd i32 %x, %x                       | 6  | invalid operand or result types
          %a = alloca i8, i32 %x                     | 17 | an 'alloca' of variable size is not supported
          %a = load fp128, ptr null                  | 11 | expected a supported type, not 'fp128'
          call void asm "s_nop 0", ""()              | 1  | inline assembly is not supported in IR files
          """)
  void reportsErrorsAtTheirPlace(String line, int column, String message) {
    CompileException error =
        assertThrows(
            CompileException.class,
            () -> Fixture.parse("define void @f(i32 %x) {\n" + line + "\nret void\n}\n"));
    assertEquals(
        "test.ll:2:" + column + " " + message, error.location() + " " + error.getMessage());
  }

  @Test
  void damagedTextGivesAnErrorWithALine() {
    Random random = new Random(1);
    List<String> words = List.of(TOUR.split("(?<=[ ,(\\n])"));
    for (int trial = 0; trial < Integer.getInteger("trials", 3000); trial++) {
      List<String> damaged = new ArrayList<>(words);
      for (int n = random.nextInt(2); n >= 0; n--) {
        damaged.set(
            random.nextInt(words.size()),
            random.nextBoolean() ? "" : words.get(random.nextInt(words.size())));
      }
      try {
        Fixture.optimize(IrParser.parse(String.join("", damaged), "damaged.ll"), 3);
      } catch (CompileException e) {
        assertTrue(e.location().isKnown(), e::getMessage);
      }
    }
  }
}
