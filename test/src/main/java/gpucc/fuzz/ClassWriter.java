package gpucc.fuzz;

import java.util.ArrayList;
import java.util.List;

/** Writes one C++ program for one thread, on top of {@code classes.h}. */
final class ClassWriter {
  private final Dice dice;
  private final Integers integers;
  private final StringBuilder text = new StringBuilder();

  ClassWriter(long seed) {
    dice = new Dice(seed);
    integers = new Integers(dice);
  }

  String write() {
    Hierarchy hierarchy = new Hierarchy(dice, text);
    for (int i = dice.between(3, 6); i > 0; i--) hierarchy.addClass();
    Overloads overloads =
        new Overloads(dice, hierarchy.classes.stream().map(it -> it.name).toList(), text);
    overloads.addConvertible();
    overloads.addConvertible();
    List<String> statements = new ArrayList<>(bitFields());
    statements.add(
        switch (dice.below(3)) {
          case 0 -> overloads.calls();
          case 1 -> overloads.conversions();
          default -> overloads.specializations();
        });
    ObjectStatements objects = new ObjectStatements(dice, hierarchy);
    for (int i = 0; i < 4; i++) statements.add(objects.any());
    text.append("__global__ void kernel(const u32 *, u64 *out, u32 seed) {\ntrace = used = 0;\n");
    for (String statement : statements) text.append("  { ").append(statement).append(" }\n");
    return text + "  *out = trace;\n}\n";
  }

  /** A function on bit-fields, and statements that run it, as a constant and not. */
  private List<String> bitFields() {
    List<Integers.Field> fields = new ArrayList<>();
    List<String> leaves = new ArrayList<>();
    text.append("struct ").append(dice.oneIn(5) ? "__attribute__((packed)) " : "").append("Bits {");
    for (int i = dice.between(2, 5); i > 0; i--) {
      Integers.Field field = integers.field("m" + i, !dice.oneIn(4));
      fields.add(field);
      leaves.add("s." + field.name());
      text.append(' ')
          .append(field.declaration())
          .append(dice.oneIn(8) ? "; short : " + dice.below(4) + ";" : ";");
    }
    text.append(
        " };\n__device__ constexpr u64 compute(u64 seed) {\nBits s{};\nu64 sum = sizeof s;\n");
    for (String leaf : leaves) text.append("%s = seed *= 0x9e3779b97f4a7c15;\n".formatted(leaf));
    for (int i = 0; i < 4; i++) {
      String value =
          dice.oneIn(3)
              ? "("
                  + integers.update("s", dice.oneOf(fields), leaves)
                  + ")"
                  + dice.oneOf("", " / 2")
              : integers.expression(leaves, 3);
      text.append("  sum = typed(sum, %s);\n".formatted(value));
    }
    text.append("return sum;\n}\n");
    return List.of(
        "note(compute(seed));",
        "constexpr u64 known = compute(%d); note(known);".formatted(dice.tag()));
  }
}
