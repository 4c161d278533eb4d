package gpucc.sema;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.model.Variable;
import gpucc.testing.Oracle;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Asks seeded questions about random types: whether an expression is valid, which type it has, and
 * which overload it calls. The analyser's answers become static assertions for clang.
 */
class AgreesWithClangTest {
  private static final long SEED = 1;
  private static final int QUESTIONS = 1500;

  private static final String PRELUDE =
      """
      template <class...> using Void = void;
      template <class T> T make();
      enum Plain { kPlain };
      enum Short : short { kShort };
      enum class Scoped { kScoped };
      struct Base { int field; };
      struct Middle : Base {};
      struct Leaf : Middle {};
      struct FromInt { FromInt(int); };
      struct FromBase { explicit FromBase(const Base &); };
      struct ToFloat { operator float() const; };
      struct ToPointer { operator Middle *(); };
      struct ToReference { operator int &() const; };
      struct ToBase { operator Base() const; };
      struct Test { explicit operator bool() const; };
      struct MoveOnly { MoveOnly(MoveOnly &&); };
      template <class T> struct Box { T value; };
      using Row = int[3];
      using Callback = int(int);
      using Member = int Base::*;
      using Null = decltype(nullptr);
      template <int N> struct Tag {};
      template <class T> constexpr int code = 0;
      template <class T> constexpr int code<const T> = code<T> * 7 + 1;
      template <class T> constexpr int code<T *> = code<T> * 7 + 2;
      template <class T> constexpr int code<T &> = code<T> * 7 + 3;
      template <class T> constexpr int code<T &&> = code<T> * 7 + 4;
      template <class T> constexpr int code<Box<T>> = code<T> * 7 + 5;
      template <int N> constexpr int code<Tag<N>> = 100 + N;
      """;

  private static final List<String> LEAVES =
      List.of(
          "bool",
          "char",
          "unsigned char",
          "short",
          "int",
          "unsigned",
          "long",
          "unsigned long long",
          "float",
          "double",
          "Plain",
          "Short",
          "Scoped",
          "Base",
          "Middle",
          "Leaf",
          "FromInt",
          "FromBase",
          "ToFloat",
          "ToPointer",
          "ToReference",
          "ToBase",
          "Test",
          "MoveOnly",
          "Member",
          "Null");

  private static final List<String> POINTEES =
      List.of("void", "int", "Base", "Middle", "Leaf", "int *", "Row", "Callback");

  private static final List<String> PATTERNS =
      List.of(
          "T",
          "T &",
          "const T &",
          "T &&",
          "const T &&",
          "T *",
          "const T *",
          "T *const &",
          "Box<T>",
          "const Box<T> &",
          "Box<T *>",
          "T (&)[3]",
          "T (*)(T)");

  private final Random random = new Random(SEED);
  private final StringBuilder source = new StringBuilder(PRELUDE);
  private final List<String> questions = new ArrayList<>();

  @Test
  void operators() {
    List<String> forms =
        new ArrayList<>(
            List.of(
                "+@",
                "-@",
                "~@",
                "!@",
                "*@",
                "&@",
                "++@",
                "@--",
                "@[#]",
                "@ ? # : #",
                "true ? @ : #",
                "(@, #)"));
    for (String symbol : "+ - * % << & < == && = += |= .*".split(" ", -1)) {
      forms.add("@ " + symbol + " #");
    }
    askAbout(forms);
  }

  @Test
  void castsAndInitialisers() {
    askAbout(List.of("static_cast<B>(@)", "make<void (*)(B)>()(@)"));
  }

  @Test
  void overloads() {
    for (int i = 0; i < QUESTIONS; i++) {
      List<String> parameters = new ArrayList<>();
      String argument = type();
      while (parameters.size() < 3) {
        String parameter =
            random.nextInt(3) == 0
                ? pick(PATTERNS)
                : random.nextBoolean() ? type() : variant(argument.replaceAll("^const | ?&+$", ""));
        if (!parameters.contains(parameter)) parameters.add(parameter);
      }
      for (int k = 0; k < parameters.size(); k++) {
        String parameter = parameters.get(k);
        source
            .append(PATTERNS.contains(parameter) ? "template <class T> " : "")
            .append("Tag<%d> f%d(%s);\n".formatted(k, i, parameter));
      }
      defineProbe(i, "f" + i + "(@)");
      ask(i, argument, "int", parameters.toString());
    }
    compare();
  }

  private void askAbout(List<String> forms) {
    for (int i = 0; i < forms.size(); i++) defineProbe(i, forms.get(i));
    for (int i = 0; i < 2 * QUESTIONS; i++) {
      int form = random.nextInt(forms.size());
      String first = type();
      String second = type();
      // Like g++ and nvcc, the analyser steps void pointers and binds int & to double &&.
      boolean isDisputed =
          (first + second).contains("void")
              ? forms.size() > 2
              : first.startsWith("ToReference") && second.endsWith("&&");
      if (!isDisputed) ask(form, first, second, forms.get(form));
    }
    compare();
  }

  private void defineProbe(int number, String form) {
    String type = "decltype(" + form.replace("@", "make<A>()").replace("#", "make<B>()") + ")";
    source.append(
        "template <class A, class B, class = void> constexpr int probe%d = -1;\n"
            .formatted(number));
    source.append(
        "template <class A, class B> constexpr int probe%d<A, B, Void<%s>> = code<%s>;\n"
            .formatted(number, type, type));
  }

  private void ask(int probe, String first, String second, String about) {
    source.append(
        "__device__ constexpr int answer%d = probe%d<%s, %s>;\n"
            .formatted(questions.size(), probe, first, second));
    questions.add(about + " with " + first + ", " + second);
  }

  private String type() {
    return switch (random.nextInt(12)) {
      case 0, 1, 2 -> {
        String pointee = pick(POINTEES);
        yield variant(
            pointee + (random.nextBoolean() && !pointee.equals("Callback") ? " const *" : " *"));
      }
      case 3 -> pick(List.of("Row &", "const Row &", "Callback &", "Box<int>", "Box<int *> &"));
      default -> variant(pick(LEAVES));
    };
  }

  private String variant(String type) {
    return type.equals("Row") || type.equals("Callback")
        ? type + " &"
        : type
            + pick(
                type.endsWith("const") ? List.of(" &") : List.of("", "", " &", " const &", " &&"));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void compare() {
    for (int i = 0; i < LEAVES.size(); i++) {
      source.insert(
          PRELUDE.length(),
          "template <> constexpr int code<%s> = %d;\n".formatted(LEAVES.get(i), i + 1));
    }
    Analysis analysis = Analysis.of(source.toString());
    assertEquals("", analysis.text());
    List<Variable> answers = analysis.unit().deviceVariables();
    assertEquals(questions.size(), answers.size());
    for (int i = 0; i < answers.size(); i++) {
      int answer = (int) ConstantEvaluator.valueOf(answers.get(i)).bits(0, Integer.SIZE);
      source.append(
          "static_assert(answer%d == %d, \"%s\");\n".formatted(i, answer, questions.get(i)));
    }
    String errors =
        Oracle.tool(
                "clang-22",
                "-fsyntax-only",
                "-w",
                "-std=c++17",
                "-D__device__=",
                "-fno-caret-diagnostics",
                "-ferror-limit=100",
                "-x",
                "c++",
                "-")
            .stdin(source.toString())
            .run()
            .err();
    assertEquals("", errors);
  }
}
