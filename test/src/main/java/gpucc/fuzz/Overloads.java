package gpucc.fuzz;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Random overload sets, conversions and partial specializations. Calls are made through
 * substitution, so one that is ambiguous or has no match gives 0, and both compilers must agree on
 * that too.
 */
final class Overloads {
  private static final List<String> SCALARS =
      List.of(
          "bool",
          "char",
          "short",
          "int",
          "u32",
          "long",
          "float",
          "double",
          "Level",
          "const char *",
          "void *");
  private static final List<String> PATTERNS =
      List.of(
          "T",
          "T &",
          "const T &",
          "T &&",
          "T *",
          "const T *",
          "Pair<T, T>",
          "Pair<T, int>",
          "const Mixin<T, 1> &",
          "T (&)[2]");

  private final Dice dice;
  private final List<String> classes;
  private final StringBuilder text;
  private int count;

  Overloads(Dice dice, List<String> classes, StringBuilder text) {
    this.dice = dice;
    this.classes = new ArrayList<>(classes);
    this.text = text;
  }

  /** A class that converts from and to some scalars. */
  void addConvertible() {
    String name = "V" + count++;
    text.append("struct %s {\nint how = 0;\n%s() = default;\n".formatted(name, name));
    for (String type : dice.some(dice.below(3), SCALARS)) {
      text.append(
          "__device__ %s%s(%s) : how(%d) { note(how); }\n"
              .formatted(explicit(), name, type, dice.tag()));
    }
    for (String type : dice.some(dice.below(3), SCALARS)) {
      text.append(
          "__device__ %soperator %s() %s { note(%d); return {}; }\n"
              .formatted(explicit(), type, dice.oneOf("", "const"), dice.tag()));
    }
    if (dice.oneIn(6)) {
      text.append("template <class T> __device__ %s(const T *) { note(1); }\n".formatted(name));
    }
    if (dice.oneIn(4)) {
      String other = dice.oneOf(classes);
      text.append(
          "__device__ %soperator %s() const { note(%d); return {}; }\n"
              .formatted(explicit(), other, dice.tag()));
    }
    if (dice.oneIn(4)) {
      text.append(
          "__device__ %s%s(const %s &) { note(%d); }\n"
              .formatted(explicit(), name, dice.oneOf(classes), dice.tag()));
    }
    text.append("};\n");
    classes.add(name);
  }

  private String explicit() {
    return dice.oneIn(4) ? "explicit " : "";
  }

  private String type() {
    return dice.oneOf(dice.oneIn(2) ? SCALARS : classes);
  }

  private String parameter() {
    String type = type();
    // g++ 12 does not bind "const char *&&" to a "char *".
    return type
        + (type.endsWith("*")
            ? dice.oneOf("", " &")
            : dice.oneOf("", "", " const &", " &", " &&", " *"));
  }

  /** Declares a set of functions, and gives a statement that calls it. */
  String calls() {
    String name = "f" + count++;
    Set<String> parameters = new LinkedHashSet<>();
    for (int i = dice.between(2, 5); i > 0; i--) {
      parameters.add(dice.oneIn(4) ? dice.oneOf(PATTERNS) : parameter());
    }
    for (String parameter : parameters) {
      text.append(
          "%s__device__ int %s(%s) { return %d; }\n"
              .formatted(
                  PATTERNS.contains(parameter) ? "template <class T> " : "",
                  name,
                  parameter,
                  dice.tag()));
    }
    text.append("CALLER(%s)\n".formatted(name));
    // For an array of a derived class, g++ 12 does not prefer a base's pointer to "void *".
    String array = parameters.contains("void *") ? "+x" : "x";
    StringBuilder calls = new StringBuilder();
    for (int i = 0; i < 4; i++) {
      String type =
          dice.oneIn(5)
              ? dice.oneOf(
                  "Pair<int, int>", "Pair<char, int>", "Mixin<" + dice.oneOf(classes) + ", 1>")
              : type();
      calls.append(
          "{ %s x[2] = {}; note(call_%s(%s, 0)); } "
              .formatted(
                  type,
                  name,
                  dice.oneOf("x[0]", "x[0]", "constant(x[0])", "moved(x[0])", "+x", array)));
    }
    return calls.toString();
  }

  /** Gives a statement that converts between two types in each way that is allowed. */
  String conversions() {
    String from = dice.oneOf(classes.subList(classes.size() - 2, classes.size()));
    String other = type();
    return dice.oneIn(3)
        ? "%s x{}; note(convert<%s>(x, 0)); note(converts<%s, %s>(0));"
            .formatted(other, from, other, from)
        : "%s x{}; note(convert<%s>(x, 0)); note(converts<const %s &, %s>(0)); note(sum(x, %s, 0));"
            .formatted(from, other, from, other, dice.oneOf("1", "2u", "0.5f", "x"));
  }

  /** Declares a class template with partial specializations, and gives a statement that uses it. */
  String specializations() {
    String name = "K" + count++;
    text.append(
        "template <class T> struct %s { static constexpr int value = sizeof(T *); };\n"
            .formatted(name));
    // Any two of these match different types, or one is more specialized.
    for (String pattern :
        dice.some(
            4,
            List.of(
                "T *",
                "const T *",
                "T **",
                "Pair<T, int>",
                "Pair<T *, int>",
                "Mixin<T, 1>",
                "T[2]",
                "T (*)(int)"))) {
      text.append(
          "template <class T> struct %s<%s> { static constexpr int value = %d + 3 * %s<T>::value; };\n"
              .formatted(name, pattern, dice.tag(), name));
    }
    StringBuilder uses = new StringBuilder();
    for (int i = 0; i < 3; i++) {
      String type = type();
      for (int depth = dice.between(1, 3); depth > 0; depth--) {
        type =
            String.format(
                dice.oneOf(
                    "Same<%s> *",
                    "Same<%s> const *",
                    "Pair<%s, int>",
                    "Mixin<%s, 1>",
                    "Same<%s>[2]",
                    "Same<%s> *(*)(int)"),
                type);
      }
      uses.append("note(%s<%s>::value); ".formatted(name, type));
    }
    return uses.toString();
  }
}
