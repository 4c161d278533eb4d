package gpucc.runtime;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads the public names of a vendor's header with clang. A fact is one line: {@code function
 * NAME}, {@code type NAME}, {@code macro NAME}, {@code member TYPE NAME}, or {@code EXPRESSION =
 * VALUE}.
 */
final class VendorHeader {
  private static final String PUBLIC =
      "(?:cu(?:[A-Zdu]|blas|fft|rand|sparse)|CU|hip|HIP|make_|library|texture|surface)\\w*";
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?m)^(..|. ..)(Function|Typedef|Record|EnumConstant|Field)Decl [^'\\n]* (\\w+)( '| definition)");
  private static final Pattern MACRO =
      Pattern.compile("(?m)^(?:# \\d+ \"(.*)\".*|#(define|undef) (\\w+)(.*))$");

  private final String source;
  private final List<String> flags;
  private final Set<String> facts = new TreeSet<>();
  private final StringBuilder tags = new StringBuilder();
  private final Set<String> numbers = new TreeSet<>();
  private boolean withParameters;

  private VendorHeader(String header, List<String> flags) {
    this.source = "#include <stdbool.h>\n#include <" + header + ">\n";
    this.flags = flags;
  }

  /** With {@code layouts}, the sizes of structures and the places of their members count too. */
  static Set<String> facts(String header, List<String> flags, boolean layouts, Path scratch) {
    return new VendorHeader(header, flags).read(layouts, scratch);
  }

  /** The facts without layouts, where a function's is {@code function NAME PARAMETERS}. */
  static Set<String> factsWithParameters(String header, List<String> flags, Path scratch) {
    VendorHeader reader = new VendorHeader(header, flags);
    reader.withParameters = true;
    return reader.read(false, scratch);
  }

  private Set<String> read(boolean layouts, Path scratch) {
    readDeclarations(layouts);
    readMacros();
    evaluateNumbers(scratch.resolve("numbers"));
    return facts;
  }

  /** A letter for how each is passed: as a pointer, in 64 bits, as a real, or else by its type. */
  private static String parametersAt(String dump, int position) {
    int start = dump.lastIndexOf('(', dump.indexOf('\n', position)) + 1;
    return Pattern.compile(", ")
        .splitAsStream(dump.substring(start, dump.indexOf(')', start)))
        .map(type -> type.contains("*") || type.endsWith("Stream_t") ? "p" : type)
        .map(type -> type.replaceFirst("^const ", ""))
        .map(type -> type.matches(".*(long|64_t|size_t|Stride)") ? "l" : type)
        .map(type -> type.replaceFirst("^(cu|hip)(blasLt|blas|fft|rand|sparse)", ""))
        .map(type -> type.replaceFirst("^(cuda|hip)?Data[Tt]ype(_t)?$", "type"))
        .map(type -> type.replaceFirst("_t$", "").replaceFirst("^(unsigned )?int$", "i"))
        .collect(Collectors.joining(","));
  }

  private Command clang(Object... arguments) {
    return Oracle.tool("clang-22", "-w").with(flags.toArray()).with(arguments).with("-xc", "-");
  }

  /** A structure is known by the typedef that follows it, or else by its tag. */
  private void readDeclarations(boolean layouts) {
    String dump = clang("-fsyntax-only", "-Xclang", "-ast-dump").stdin(source).output();
    Matcher line = DECLARATION.matcher(dump);
    String structure = "";
    List<String> members = new ArrayList<>();
    while (line.find()) {
      String kind = line.group(2);
      String name = line.group(3);
      if (kind.equals("Field") && line.group(1).length() > 2) members.add(name);
      if (kind.equals("EnumConstant") && name.matches(PUBLIC)) numbers.add(name);
      if (line.group(1).length() > 2) continue;
      if (kind.equals("Typedef") && followsAtOnce(structure, name)) structure = name;
      else if (structure.matches(PUBLIC)) {
        tags.append("#define %s struct %1$s\n".formatted(structure));
      }
      if (structure.matches(PUBLIC)) addStructure(structure, members, layouts);
      members.clear();
      structure = kind.equals("Record") ? name : "";
      if (name.matches(PUBLIC) && kind.equals("Function")) {
        facts.add(
            "function " + name + (withParameters ? " " + parametersAt(dump, line.end()) : ""));
      }
      if (name.matches(PUBLIC) && kind.equals("Typedef")) facts.add("type " + name);
    }
  }

  private static boolean followsAtOnce(String tag, String typedef) {
    return !tag.isEmpty() && typedef.startsWith(tag.replaceAll("(_v\\d)?(_st|_union|_t)$", ""));
  }

  private void addStructure(String type, List<String> members, boolean layouts) {
    for (String member : members) {
      if (member.matches("reserved.*|pad|_.*|implicit")) continue;
      facts.add("member " + type + " " + member);
      if (layouts) {
        numbers.addAll(List.of("sizeof(" + type + ")", "offsetof(" + type + ", " + member + ")"));
      }
    }
  }

  private void readMacros() {
    Matcher line = MACRO.matcher(clang("-E", "-dD").stdin(source).output());
    boolean isVendors = false;
    while (line.find()) {
      String name = line.group(3);
      if (name == null) {
        isVendors =
            flags.stream()
                .anyMatch(
                    flag -> flag.startsWith("-I") && line.group(1).startsWith(flag.substring(2)));
      } else if (line.group(2).equals("undef")) {
        facts.remove("macro " + name);
        numbers.remove(name);
      } else if (isVendors) {
        facts.add("macro " + name);
        if (line.group(4).matches(" (0x\\p{XDigit}+|\\d+)") && !name.contains("VERSION")) {
          numbers.add(name);
        }
      }
    }
  }

  private void evaluateNumbers(Path program) {
    StringBuilder text =
        new StringBuilder(
            source + "#include <stddef.h>\n#include <stdio.h>\n" + tags + "int main() {\n");
    for (String number : numbers) {
      text.append("printf(\"%s = %%lld\\n\", (long long)%1$s);\n".formatted(number));
    }
    clang("-o", program).stdin(text + "}\n").output();
    facts.addAll(Command.of(program).output().lines().toList());
  }
}
