package gpucc.boundary.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Token;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.SourceFile;
import gpucc.sema.Language;
import gpucc.sema.Sema;
import gpucc.sema.TranslationUnit;
import gpucc.sema.abi.Demangler;
import gpucc.sema.abi.Mangler;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Variable;
import gpucc.testing.Oracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Has g++ compile seeded random declarations. Each of its symbols must lead to an entity whose own
 * mangled name is that symbol, and must demangle as {@code c++filt} does.
 */
class SymbolsTest {
  private static final int DECLARATIONS = 120;
  private static final String TYPES =
      """
      struct Plain { int field; };
      void safe() noexcept;
      enum class Kind : short { low = -3, high = 900 };
      template <class T> struct Box { struct Inner {}; typedef T type; };
      namespace outer {
      struct Point {};
      template <class T, int N> struct Array {};
      namespace inner { union Either {}; template <class... T> struct Many {}; }
      }
      namespace std { template <class A, class B> struct pair {}; struct tag {};
      template <class T> struct allocator {}; }
      template <template <class> class F, bool B, Kind K> struct Apply {};
      """;
  private static final String[] LEAVES = {
    "bool", "char", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned",
        "long", "unsigned long",
    "long long", "unsigned long long", "float", "double", "wchar_t", "char16_t", "char32_t",
        "__int128", "Plain", "Kind",
    "outer::Point", "outer::inner::Either", "std::tag", "Apply<Box, true, Kind::low>",
        "decltype(nullptr)", "std::allocator<Plain>", "Apply<std::allocator, false, Kind::high>",
        "decltype(&safe)"
  };
  private static final String[] SCOPES = {"", "outer", "outer::inner", "std"};

  @TempDir Path directory;
  private final StringBuilder source = new StringBuilder(TYPES);
  private int aliases;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void agreesWithGxxOnRandomDeclarations(int seed) {
    Random random = new Random(seed + Long.getLong("gpucc.seed", 0));
    StringBuilder instantiations = new StringBuilder();
    for (int i = 0; i < DECLARATIONS; i++) {
      String scope = SCOPES[random.nextInt(SCOPES.length)];
      String declaration =
          switch (random.nextInt(5)) {
            case 0 -> "void f" + i + "(" + parameters(random, false) + ") {}";
            case 1 ->
                "struct S"
                    + i
                    + " { void m(PARAMETERS) const; }; void S"
                    + i
                    + "::m(PARAMETERS) const {}";
            case 2 -> {
              instantiations
                  .append("auto use")
                  .append(i)
                  .append(" = &")
                  .append(scope)
                  .append("::v")
                  .append(i)
                  .append('<')
                  .append(type(random, 3, false))
                  .append(">;\n");
              yield "template <class T> int v" + i + " = 1;";
            }
            default -> {
              String arguments =
                  type(random, 2, false)
                      + ", "
                      + (random.nextInt(200) - 100)
                      + ", "
                      + parameters(random, false);
              instantiations
                  .append("auto use")
                  .append(i)
                  .append(" = &")
                  .append(scope)
                  .append("::t")
                  .append(i)
                  .append('<')
                  .append(arguments)
                  .append(">;\n");
              yield "template <class T, int N, class... P> void t"
                  + i
                  + "("
                  + parameters(random, true)
                  + (random.nextBoolean() ? ", const P*..." : "")
                  + ") {}";
            }
          };
      declaration = declaration.replace("PARAMETERS", parameters(random, false));
      source
          .append(scope.isEmpty() ? declaration : "namespace " + scope + " { " + declaration + " }")
          .append('\n');
    }
    assertTrue(check(source.toString(), instantiations.toString()) >= DECLARATIONS);
  }

  @Test
  void agreesWithGxxOnStaticAndUnusualNames() {
    String declarations =
        """
        static int hidden; const int limit = 4;
        namespace n { static int hidden; int shown; static void quiet(int) {} }
        namespace { struct Local {}; int unseen; void anonymous(Local, Local*) {} }
        struct Owner { static int count; static void make(Owner&&); };
        int Owner::count; void Owner::make(Owner&&) {}
        int callee(int x) { return x; }
        template <int (*F)(int), int* P, int& R> void pointers() {}
        char text[4];
        template <const char* P, int* Null, decltype(nullptr) N> void decayed() {}
        template <auto V> void value() {}
        template <class T> void overloaded(T) {}
        template <class T> void overloaded(T*, int) {}
        void ellipsis(const char*, ...) {}
        """;
    String uses =
        """
        const void* use[] = {&hidden, &limit, &n::hidden, &unseen, (void*)n::quiet, (void*)anonymous,
            (void*)pointers<callee, &n::shown, Owner::count>, (void*)value<'x'>,
            (void*)decayed<text, nullptr, nullptr>, (void*)value<7ul>,
            (void*)(void (*)(int))overloaded<int>, (void*)(void (*)(int*, int))overloaded<int>};
        """;
    assertEquals(17, check(declarations, uses));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void agreesWithGxxOnDependentExpressions(int seed) {
    Random random = new Random(seed + Long.getLong("gpucc.seed", 0));
    StringBuilder declarations =
        new StringBuilder(
            """
            struct Key { static const int value = 3; typedef int type; int field; template <class> struct Re { typedef int type; }; };
            template <long N> struct Number { typedef int type; };
            namespace lib { template <class T> struct Trait { static const int value = 2; };
            template <class T> constexpr int size = sizeof(T);
            template <class T> constexpr int twice(T x) { return 2 * x; } }
            enum Colour { RED = 4 };
            """);
    StringBuilder uses = new StringBuilder();
    for (int i = 0; i < DECLARATIONS; i++) {
      String value = "N + " + expression(random, 3);
      String signature =
          switch (random.nextInt(6)) {
            case 0 -> "auto f%d(T a, int b) -> decltype(a.field + b * (%s))";
            case 1 -> "void f%d(T a, decltype(a.field - (%s)))";
            case 2 -> "void f%d(char (*)[1 + ((%s) & 7)])";
            case 3 -> "void f%d(typename T::template Re<Number<(%s)>>::type)";
            default -> "typename Number<(%2$s)>::type f%1$d(T *)";
          };
      declarations.append("template <class T, int N, int... P> ");
      declarations.append(signature.formatted(i, value)).append(" { __builtin_trap(); }\n");
      uses.append("auto use%d = &f%1$d<Key, 5, 1, 2>;\n".formatted(i));
    }
    assertTrue(check(declarations.toString(), uses.toString(), false) >= DECLARATIONS);
  }

  /** A call's argument has a dependent type: g++ writes the chosen function if it has not. */
  private static String expression(Random random, int depth) {
    String[] leaves = {
      "N", "T::value", "lib::Trait<T>::value", "lib::size<T>", "int(sizeof(T))",
          "int(alignof(T *))",
      "int(sizeof...(P))", "(P + ... + 0)", "(1 * ... * P)", "(... | P)", "(N + RED)",
          "(N * 2u > 3)"
    };
    if (depth == 0) return leaves[random.nextInt(leaves.length)];
    String inner = expression(random, random.nextInt(depth));
    String other = expression(random, random.nextInt(depth));
    String[] operators = {"+", "-", "*", "&", "|", "^", "<", "==", "&&", "||", ">="};
    return switch (random.nextInt(8)) {
      case 0 -> "(" + "-!~+".charAt(random.nextInt(4)) + inner + ")";
      case 1 -> "(" + inner + " ? " + other + " : 1)";
      case 2 -> "static_cast<short>(" + inner + ")";
      case 3 -> "(long)" + inner;
      case 4 -> "lib::twice(T::value + " + inner + ")";
      default ->
          "(" + inner + " " + operators[random.nextInt(operators.length)] + " " + other + ")";
    };
  }

  private int check(String declarations, String uses) {
    return check(declarations, uses, true);
  }

  /** Gives the number of symbols compared. */
  private int check(String declarations, String uses, boolean demangles) {
    Path object = directory.resolve("names.o");
    Oracle.tool("g++", "-std=c++17", "-w", "-c", "-xc++", "-", "-o", object)
        .stdin(declarations + uses)
        .output();
    List<String> symbols =
        Oracle.tool("nm", "-j", object)
            .output()
            .lines()
            .filter(line -> line.startsWith("_Z"))
            .toList();
    List<String> readable =
        Oracle.tool("c++filt").stdin(String.join("\n", symbols) + "\n").output().lines().toList();
    Diagnostics diagnostics = new Diagnostics();
    TranslationUnit unit = analyze(diagnostics, declarations);
    assertEquals("", diagnostics.render(false));
    for (int i = 0; i < symbols.size(); i++) {
      String symbol = symbols.get(i);
      Entity entity = HostInstantiations.resolve(unit, symbol);
      assertNotNull(entity, () -> symbol + ": " + HostInstantiations.unknownPart(unit, symbol));
      assertEquals(
          symbol,
          entity instanceof Function function
              ? Mangler.mangle(function)
              : Mangler.mangle((Variable) entity),
          readable.get(i));
      // c++filt gives up on some deeply nested declarators.
      if (!demangles || readable.get(i).equals(symbol)) continue;
      assertEquals(normalized(readable.get(i)), normalized(Demangler.demangle(symbol)), symbol);
    }
    return symbols.size();
  }

  /** c++filt leaves a comma for an empty pack, and has its own habits with brackets and spaces. */
  private static String normalized(String text) {
    return text.replace("(std::nullptr_t)0", "std::nullptr_t")
        .replace("decltype(nullptr)", "std::nullptr_t")
        .replaceAll("[ ,()]", "");
  }

  private String parameters(Random random, boolean dependent) {
    List<String> types = new ArrayList<>();
    for (int i = random.nextInt(4); i >= 0; i--) types.add(type(random, 3, dependent));
    return String.join(", ", types);
  }

  private String type(Random random, int depth, boolean dependent) {
    if (depth == 0 || random.nextInt(4) == 0) {
      return dependent && random.nextBoolean() ? "T" : LEAVES[random.nextInt(LEAVES.length)];
    }
    String inner = type(random, depth - 1, dependent);
    return switch (random.nextInt(dependent ? 7 : 11)) {
      case 0 -> inner + "*";
      case 1 -> inner + (random.nextBoolean() ? " const*" : " const volatile*");
      case 2 -> "Box<" + inner + ">";
      case 3 -> "outer::Array<" + inner + ", " + (dependent ? "N" : random.nextInt(40) - 20) + ">";
      case 4 -> "std::pair<" + inner + ", " + type(random, depth - 1, dependent) + ">";
      case 5 -> "outer::inner::Many<" + inner + "&, " + type(random, depth - 1, dependent) + "&&>";
      case 6 -> "typename Box<" + inner + ">::Inner";
      case 7 -> alias(inner + " (*@)(" + type(random, depth - 1, false) + ")");
      case 8 -> alias(inner + " (*@)[" + (1 + random.nextInt(20)) + "][3]");
      case 9 -> alias(inner + " (::Plain::*@)");
      default -> alias(inner + " (::Plain::*@)(" + inner + ") const");
    };
  }

  private String alias(String declaration) {
    String name = "A" + aliases++;
    source.append("typedef ").append(declaration.replace("@", name)).append(";\n");
    return name;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "typedef struct Handle *H; template <> struct Size<H> { enum { v = 1 }; }; | static_assert(Size<T *>::v == 1); | _Z1kI6HandleEvPT_ | ''",
        "'' | T *copy = p; | _Z1kISt5mutexEvPT_ | ''",
        "'' | T *copy = p; | _Z1kIN3lib3BoxIiEEEvPT_ | ''",
        "'' | p + 1; | _Z1kISt5mutexEvPT_ | does not know the type",
        "template <> struct Size<lib::Box<int> *> {}; | Size<T *>::v; | _Z1kIN3lib3BoxIiEEEvPT_ | lib"
      })
  void instantiatesKernelsOnPointersToTypesOfTheHost(
      String declarations, String body, String symbol, String error) {
    Diagnostics diagnostics = new Diagnostics();
    TranslationUnit unit =
        analyze(
            diagnostics,
            "template <class T> struct Size { enum { v = 0 }; };"
                + declarations
                + "template <class T> __global__ void k(T *p) {"
                + body
                + "}");
    unit.body((Function) HostInstantiations.resolve(unit, symbol));
    assertEquals(!error.isEmpty(), diagnostics.hasErrors(), diagnostics.render(false));
    assertTrue(diagnostics.render(false).contains(error), diagnostics.render(false));
  }

  private static TranslationUnit analyze(Diagnostics diagnostics, String source) {
    String keywords =
        "#define __device__ __attribute__((device))\n#define __global__ __attribute__((global))\n";
    SourceFile file = SourceFile.of("test.cu", keywords + source);
    List<Token> tokens = Preprocessor.run(file, PreprocessorOptions.PLAIN, diagnostics).tokens();
    return Sema.analyze(Parser.parse(tokens, diagnostics), Language.CUDA, diagnostics);
  }
}
