package gpucc.irgen;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.Module;
import gpucc.ir.Verifier;
import gpucc.ir.text.IrPrinter;
import gpucc.sema.Language;
import gpucc.sema.Sema;
import gpucc.sema.TranslationUnit;
import gpucc.sema.builtin.Builtin;
import gpucc.sema.builtin.Builtins;
import gpucc.testing.Oracle;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shape of the module, and the errors. What the code computes is tested by whole programs. */
class DeviceModuleGeneratorTest {
  private static final String KEYWORDS =
      """
      #define __device__ __attribute__((device))
      #define __global__ __attribute__((global))
      #define __shared__ __attribute__((shared))
      #define __managed__ __attribute__((managed))
      """;

  /** The verified module as text, or the diagnostics. */
  private static String compile(String source, boolean relocatable) {
    Diagnostics diagnostics = new Diagnostics();
    var tokens =
        Preprocessor.run(
                SourceFile.of("test.hip", KEYWORDS + source),
                PreprocessorOptions.PLAIN,
                diagnostics)
            .tokens();
    TranslationUnit unit =
        Sema.analyze(Parser.parse(tokens, diagnostics), Language.HIP, diagnostics);
    DeviceOptions options =
        new DeviceOptions(
            "test.hip",
            64,
            relocatable,
            false,
            true,
            false,
            new DeviceOptions.OpenCl(120, false, false, false),
            false,
            1024);
    Module module = DeviceModuleGenerator.generate(unit, Roots.allOf(unit), options, diagnostics);
    if (diagnostics.hasErrors()) return diagnostics.render(false);
    Verifier.verify(module);
    return IrPrinter.print(module);
  }

  private static void assertHolds(String pattern, String text) {
    assertTrue(Pattern.compile(pattern).matcher(text).find(), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      value = {
        "__global__ void k(float* __restrict p) {} => amdgpu_kernel void @_Z1kPf\\(ptr addrspace\\(1\\) noalias",
        "__global__ void k(float p[const __restrict 4]) {} => amdgpu_kernel void @_Z1kPf\\(ptr addrspace\\(1\\) noalias",
        "struct P { int n; }; constexpr P f(int n) { return n ? f(n - 1) : P{7}; } __global__ void k(int* p) { constexpr P x = f(3); constexpr int y = f(2).n; *p = x.n + y; } => (?s)\\A(?!.*@_Z1fi)",
        "struct P { int n; }; constexpr P f(int n) { return {n + 1}; } constexpr int g(int n) { return -n; } template <int N> __global__ void k(int* p) { *p = f(N).n + g(N); } template __global__ void k<3>(int*); => (?s)\\A(?!.*@_Z1[fg]i)",
        "constexpr int f(int n) { return __builtin_is_constant_evaluated() ? 1 : n; } __global__ void k(int* p) { *p = f(3); } => call .*@_Z1fi",
        "struct S { double d; int i; }; __global__ void k(S s) {} => ptr addrspace\\(4\\) .*byref\\(\\[16 x i8\\]\\)",
        "__global__ __attribute__((launch_bounds(128))) void k() {} => flat-work-group-size\"=\"1,128\"",
        "__global__ void k(float* p) { *p = *p * 2 + 1; } => fmul contract float",
        "__global__ void k(int* p) { *p += 1; } => add nsw i32",
        "typedef int Loose __attribute__((aligned(1))); __global__ void k(Loose* p) { p[1] = 1; } => store i32 1, .*align 1",
        "__global__ void k(volatile int* p) { *p = 1; } => store volatile i32 1",
        "__global__ void k(int* p) { extern __shared__ int s[]; *p = s[*p]; } => @s = external addrspace\\(3\\)",
        "__device__ long& f(); __global__ void k() { f() = 1; } => declare .*dereferenceable\\(8\\) ptr @_Z1fv",
        "struct P { float x, y; }; __device__ P f(P); __global__ void k() { f({}); } => \\{ float, float \\} @_Z1f1P\\(float, float\\)",
        "__managed__ int m = 3; => @m.managed = .*externally_initialized global i32 3",
        "__device__ int big[1 << 26] = {1}; => x i8\\] zeroinitializer",
        "__global__ void k(int n) { _Pragma(\"unroll 4\") while (n--) {} } => unroll.count\", i32 4"
      })
  void emits(String source, String pattern) {
    assertHolds(pattern, compile(source, false));
  }

  @Test
  void sharesFunctionsWithOtherFilesOnlyWhenRelocatable() {
    String source =
        """
        namespace { struct Own {}; }
        template <class T> __device__ void generic() {}
        __device__ void plain() { generic<int>(); generic<Own>(); }
        __global__ void k() { plain(); }
        """;
    assertHolds("define internal void @_Z5plainv", compile(source, false));
    String relocatable = compile(source, true);
    assertHolds("define hidden void @_Z5plainv", relocatable);
    assertHolds("define linkonce_odr hidden void @_Z7genericIiEvv", relocatable);
    assertHolds("define internal void @_Z7genericIN12_GLOBAL__N_13OwnEEvv", relocatable);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      value = {
        "asm(\"mma.sync.aligned.f32 %0;\" : \"=r\"(*p)); => PTX instruction 'mma.sync.aligned.f32' is not supported",
        "asm(\"add.odd.s32 %0, %0, 1;\" : \"+r\"(*p)); => PTX instruction 'add.odd.s32' is not supported",
        "asm(\"add.s32 %0, %0;\" : \"+r\"(*p)); => too few operands",
        "asm(\"mov.u32 %0, %1;\" : \"=r\"(*p)); => no operand '%1'",
        "asm(\"mov.u32 %0, %%envreg3;\" : \"=r\"(*p)); => register '%envreg3'",
        "asm(\"{ AWAY: }\"); asm(\"bra AWAY;\"); => label 'AWAY'",
        "asm(\"TWICE:\"); asm(\"TWICE:\"); => label 'TWICE' is defined twice",
        "asm(\"call absent;\"); => which 'absent' is not",
        "asm(\".tex .b32 x;\"); => PTX directive '.tex .b32 x' is not supported",
        "__builtin_amdgcn_s_sleep(*p); => argument 1 of '__builtin_amdgcn_s_sleep' must be a constant",
        "__builtin_isnan(*p); => does not accept",
        "__builtin_gpucc_va_count(); => outside a variadic function"
      })
  void refusesAtTheStatement(String statement, String message) {
    assertHolds(
        "test.hip:6:\\d+: error: .*" + Pattern.quote(message),
        compile("__global__ void k(int* p) {\n" + statement + "}", false));
  }

  @Test
  void randomPtxIsTranslatedOrRefused() {
    String[] names =
        ("add sub addc mul mad madc mul24 mad24 sad div rem abs neg min max and not cnot lop3 shl shr shf popc clz brev"
                + " bfind bfe bfi bmsk szext prmt dp4a dp2a fma rcp sqrt ex2 copysign cvt cvta isspacep mov ld st atom red fence cp"
                + " setp set selp slct testp shfl vote match redux bar bra amdgcn .reg @%1"
                + " vadd vmad vshl vset vset2 vavrg4 mbarrier brx call .local")
            .split(" ", -1);
    String[] types =
        "pred b8 u16 s16 b32 u32 s32 b64 s64 s16x2 f16 f16x2 bf16 f32 f64 b128 tf32 e4m3x2"
            .split(" ", -1);
    String[] modifiers =
        "cc hi wide sat rn rzi rm ftz relu v2 shared lt and add cas acquire release sync up any pack finite ubfe"
            .split(" ", -1);
    String[] operands = {
      "%0",
      "%1",
      "%2",
      "%0",
      "%1",
      "7",
      "-1.5",
      "0f3F800000",
      "[%1+4]",
      "{%0,%2}",
      "%0|%2",
      "!%0",
      "%%laneid",
      "_",
      "%0.b1",
      "",
      "{}"
    };
    Random random = new Random(Long.getLong("gpucc.seed", 1));
    int translated = 0;
    for (int i = 0; i < Integer.getInteger("gpucc.rounds", 2000); i++) {
      StringBuilder text = new StringBuilder(names[random.nextInt(names.length)]);
      for (int n = random.nextInt(3); n > 0; n--) {
        text.append('.').append(modifiers[random.nextInt(modifiers.length)]);
      }
      for (int n = 1 + random.nextInt(3) / 2; n > 0; n--) {
        text.append('.').append(types[random.nextInt(types.length)]);
      }
      for (int n = 2 + random.nextInt(4); n > 0; n--) {
        text.append(' ')
            .append(operands[random.nextInt(random.nextBoolean() ? 6 : operands.length)])
            .append(n > 1 ? "," : ";");
      }
      String kernel =
          "__global__ void k(int a, long b, short c) { asm(\""
              + text
              + "\" : \"+r\"(a), \"+l\"(b), \"+h\"(c)); }";
      String result = assertDoesNotThrow(() -> compile(kernel, false), text.toString());
      if (!result.contains("error: ")) translated++;
    }
    assertTrue(translated > 30, "only " + translated + " were valid");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      value = {
        "__global__ void k(long double* p) {} => store differently",
        "__global__ __attribute__((launch_bounds(-1))) void k() {} => 1 to 1024 threads",
        "__global__ void k(char* s) { __builtin_amdgcn_fence(0, s); } => must be a constant",
        "__global__ void k(float* p) { __atomic_fetch_and(p, 1, 0); } => does not accept",
        "__global__ void k(int* p) { *p = __builtin_gpucc_va_count(); } => outside a variadic function",
        "int h; __device__ int* p = &h; => address of host variable"
      })
  void refuses(String source, String message) {
    assertHolds("error: .*" + message, compile(source, false));
  }

  @Test
  void everyBuiltinGivesIrThatLlvmAccepts() {
    StringBuilder source =
        new StringBuilder(
            "template <class T, int N> using V = T __attribute__((ext_vector_type(N)));\n"
                + "__device__ void all(unsigned* p, float f, unsigned u, ...) {\n");
    for (String name : Builtins.names()) {
      Builtin builtin = Builtins.find(name);
      if (builtin.callsLibrary() || name.equals(Builtins.THROW)) continue;
      List<String> arguments = new ArrayList<>();
      for (String parameter : builtin.parameters()) {
        if (!parameter.equals("...")) arguments.add(sample(builtin, parameter, arguments.size()));
      }
      source
          .append("if (u == ")
          .append(source.length())
          .append(") ")
          .append(name)
          .append('(')
          .append(String.join(", ", arguments))
          .append(");\n");
    }
    String text = compile(source + "}", true);
    assertHolds("llvm.amdgcn.ds.bpermute", text);
    assertEquals("", Oracle.tool("llvm-as-22", "-o", "/dev/null").stdin(text).run().err());
  }

  private static String spelling(String type) {
    return type.replaceFirst("^u", "unsigned ")
        .replaceFirst("(.*\\D)(\\d+)$", "V<$1, $2>")
        .replace("half", "_Float16")
        .replace("bfloat", "__bf16");
  }

  private static String sample(Builtin builtin, String parameter, int position) {
    String name = builtin.family();
    if (parameter.equals("string")) return "\"agent\"";
    if (name.matches(".*_lds") && position == 2) return "4";
    if (parameter.equals("#bool")) return "false";
    if (parameter.matches("[a-z]+\\d?\\*") && !parameter.contains("void")) {
      return "(" + spelling(parameter.replace("*", "")) + "*) p";
    }
    if (parameter.matches("[a-z]+\\d+")) return spelling(parameter) + "{}";
    if (parameter.startsWith("#") && name.contains("icmp")) return "33";
    if (parameter.startsWith("#") || (parameter.equals("int") && name.contains("atomic"))) {
      return "4";
    }
    if (parameter.endsWith("*")
        || (parameter.equals("_") && position > 0 && position == builtin.parameters().size() - 1)) {
      return "p";
    }
    if (!parameter.equals("T")) return "u";
    if (name.matches(".*(atomic|sync|nontemporal|complete_object|deallocator).*")) return "p";
    return name.matches(".*(_is|signbit|fma|sqrt).*") ? "f" : "u";
  }
}
