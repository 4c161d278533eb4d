package gpucc.sema.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.testing.Oracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lays out seeded random classes, and compares every size and offset with g++'s. */
class RecordLayoutTest {
  private static final int CLASSES = 150;
  private static final String[] INTEGERS = {
    "char", "short", "int", "long long", "unsigned char", "unsigned", "bool", "wchar_t"
  };
  private static final int[] BITS = {8, 16, 32, 64, 8, 32, 1, 32};
  private static final String[] SCALARS = {
    "bool", "char", "short", "int", "float", "double", "void*", "long double", "__int128"
  };

  /** Members that decide whether a derived class may reuse the tail padding. */
  private static final String[] SPECIALS = {
    " @() {}",
    " @() = default;",
    " explicit @() = default;",
    " @() = default; @(const @&) = default;",
    " ~@() {}",
    " ~@() = default;",
    " void operator=(const @&) {}",
    " void operator=(@&&) {}",
    " @& operator=(const @&) = default;",
    " void operator=(int) {}",
    " static int shared;",
    " template <class T = int> @(T = 0) {}"
  };

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void agreesWithGxx(int seed) {
    Random random = new Random(seed + Long.getLong("gpucc.seed", 0));
    List<String> classes = new ArrayList<>();
    List<Boolean> derivable = new ArrayList<>();
    for (int i = 0; i < CLASSES; i++) classes.add(randomClass(random, i, derivable));
    String source = String.join("", classes);
    Analyzed analyzed = Analyzed.of(source);
    StringBuilder probes = new StringBuilder();
    List<String> ours = new ArrayList<>();
    for (int i = 0; i < CLASSES; i++) {
      ClassType type = analyzed.find(ClassType.class, "C" + i);
      assertTrue(type.tryComplete(), classes.get(i));
      ours.add(describe(type, probes));
    }
    Path program = directory.resolve("layout");
    Oracle.tool("g++", "-std=c++17", "-w", "-fno-access-control", "-xc++", "-", "-o", program)
        .stdin(source + PRELUDE + "int main() {" + probes + "}")
        .output();
    List<String> theirs = gpucc.testing.Command.of(program).output().lines().toList();
    for (int i = 0; i < CLASSES; i++) {
      assertEquals(theirs.get(i), ours.get(i), String.join("", classes.subList(i - i % 10, i + 1)));
    }
  }

  private static final String PRELUDE =
      """
      extern "C" int printf(const char*, ...);
      static void put(long value) { printf(" %ld", value); }
      static long firstBit(const unsigned char* bytes) {
        long bit = 0;
        while (!(bytes[bit / 8] >> bit % 8 & 1)) bit++;
        return bit;
      }
      """;

  /** Our numbers for a class; {@code probes} gets the code that prints g++'s. */
  private static String describe(ClassType type, StringBuilder probes) {
    RecordLayout layout = Layouts.of(type);
    StringBuilder numbers = new StringBuilder(" " + layout.size() + " " + layout.alignment());
    probes
        .append("{ static ")
        .append(type.name)
        .append(" x; put(sizeof x); put(alignof(")
        .append(type.name)
        .append("));");
    List<Subobject> all = Subobject.completeObject(type).all();
    for (Subobject base : all) {
      if (all.stream().filter(other -> other.type().equals(base.type())).count() > 1) continue;
      probes.append("put((char*)(").append(base.type().name).append("*)&x - (char*)&x);");
      numbers.append(' ').append(base.offset());
    }
    for (Field field : type.fields) {
      if (field.isPadding()) continue;
      probes.append(
          field.isBitField()
              ? "{ alignas(64) unsigned char b[sizeof x] = {}; ((decltype(&x))b)->"
                  + field.name
                  + " = 1; put(firstBit(b)); }"
              : "put(8 * ((char*)&x." + field.name + " - (char*)&x));");
      numbers.append(' ').append(layout.bitOffsetOf(field));
    }
    probes.append("printf(\"\\n\"); }\n");
    return numbers.toString();
  }

  /** Classes come in families of ten that refer to each other, which keeps them small. */
  private static String randomClass(Random random, int index, List<Boolean> derivable) {
    int family = index - index % 10;
    boolean isUnion = random.nextInt(12) == 0;
    derivable.add(!isUnion);
    List<String> bases = new ArrayList<>();
    for (int i = family; i < index && !isUnion; i++) {
      if (derivable.get(i) && random.nextInt(4) == 0) {
        bases.add((random.nextInt(4) == 0 ? "virtual C" : "C") + i);
      }
    }
    Collections.shuffle(bases, random);
    StringBuilder text = new StringBuilder(isUnion ? "union " : "struct ");
    if (random.nextInt(12) == 0) text.append("__attribute__((packed)) ");
    if (random.nextInt(15) == 0) {
      text.append("__attribute__((aligned(").append(2 << random.nextInt(5)).append("))) ");
    }
    text.append('C')
        .append(index)
        .append(bases.isEmpty() ? "" : " : " + String.join(", ", bases))
        .append(" {");
    if (!isUnion && random.nextInt(5) == 0) {
      text.append(" virtual void f").append(index).append("() {}");
    }
    if (random.nextInt(3) == 0) {
      text.append(SPECIALS[random.nextInt(SPECIALS.length)].replace("@", "C" + index));
    }
    int fields = random.nextInt(3) == 0 ? 0 : random.nextInt(6);
    for (int i = 0; i < fields; i++) {
      text.append(' ')
          .append(randomField(random, "m" + index + "_" + i, isUnion ? index : family, index));
    }
    text.append(" };\n");
    if (random.nextInt(12) != 0) return text.toString();
    return "#pragma pack(push, " + (1 << random.nextInt(4)) + ")\n" + text + "#pragma pack(pop)\n";
  }

  private static String randomField(Random random, String name, int firstClass, int endClass) {
    int kind = random.nextInt(10);
    if (kind < 3) {
      int type = random.nextInt(INTEGERS.length);
      int width = random.nextInt(8) == 0 ? 0 : 1 + random.nextInt(BITS[type]);
      return INTEGERS[type]
          + (width == 0 || random.nextInt(8) == 0 ? "" : " " + name)
          + " : "
          + width
          + ";";
    }
    String type =
        kind < 5 && firstClass < endClass
            ? "C" + random.nextInt(firstClass, endClass)
            : SCALARS[random.nextInt(SCALARS.length)];
    String length = random.nextInt(5) == 0 ? "[" + (1 + random.nextInt(3)) + "]" : "";
    String attribute =
        switch (random.nextInt(20)) {
          case 0 -> " __attribute__((aligned(" + (2 << random.nextInt(4)) + ")))";
          case 1 -> " __attribute__((packed))";
          case 2 -> firstClass < endClass && !type.startsWith("C") ? " = {}" : "";
          default -> "";
        };
    String prefix =
        switch (random.nextInt(12)) {
          case 0 -> "private: ";
          case 1, 2, 3 ->
              type.startsWith("C") && attribute.isEmpty() ? "[[no_unique_address]] " : "";
          default -> "";
        };
    return prefix + type + " " + name + length + attribute + "; public:";
  }
}
