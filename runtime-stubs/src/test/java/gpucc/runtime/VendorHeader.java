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

/**
 * Reads the public names of a vendor's header with clang. A fact is one line: {@code function
 * NAME}, {@code type NAME}, {@code macro NAME}, {@code member TYPE NAME}, or {@code EXPRESSION =
 * VALUE}.
 */
final class VendorHeader {
  private static final String PUBLIC = "(?:cu[A-Zdu]|CU|hip|HIP|make_|library|texture|surface)\\w*";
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

  private VendorHeader(String header, List<String> flags) {
    this.source = "#include <stdbool.h>\n#include <" + header + ">\n";
    this.flags = flags;
  }

  /** With {@code layouts}, the sizes of structures and the places of their members count too. */
  static Set<String> facts(String header, List<String> flags, boolean layouts, Path scratch) {
    VendorHeader reader = new VendorHeader(header, flags);
    reader.readDeclarations(layouts);
    reader.readMacros();
    reader.evaluateNumbers(scratch.resolve("numbers"));
    return reader.facts;
  }

  private Command clang(Object... arguments) {
    return Oracle.tool("clang-22", "-w").with(flags.toArray()).with(arguments).with("-xc", "-");
  }

  /** A structure is known by the typedef that follows it, or else by its tag. */
  private void readDeclarations(boolean layouts) {
    Matcher line =
        DECLARATION.matcher(clang("-fsyntax-only", "-Xclang", "-ast-dump").stdin(source).output());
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
      if (name.matches(PUBLIC) && kind.equals("Function")) facts.add("function " + name);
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
