package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Member;
import gpucc.boundary.plan.Plan;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.SourceMap.Part;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Tag;
import java.util.ArrayList;
import java.util.List;

/**
 * Has the host compiler write the size, the alignment and the member offsets of the program's
 * classes into its assembly. Each class gets a function that is emitted, also for each instance of
 * a template, and holds nothing but assembler constants.
 */
public final class LayoutProbes {
  public static final String FUNCTION = "__gpucc_layout";

  /** The constants' names start so, and go on with a member's name or one of the two below. */
  public static final String CONSTANT = ".Lgpucc_layout.";

  public static final String SIZE = "sizeof";
  public static final String ALIGNMENT = "alignof";

  private LayoutProbes() {}

  static void add(
      Plan plan, Member member, Decl.Class type, boolean withOffsets, SourceEdits edits) {
    List<String> fields = new ArrayList<>();
    if (!addFields(type, fields)) return;
    boolean isUnnamed = type.name().text().startsWith(Decl.UNNAMED_PREFIX);
    String name = isUnnamed ? type.typedefName() : type.name().text();
    // A member function would keep a typedef from naming its class for linkage.
    if (name == null || (isUnnamed ? member.owner() != null : isInUnnamedClass(member))) return;
    StringBuilder text =
        new StringBuilder("__attribute__((used, optimize(0))) static void " + FUNCTION);
    text.append(isUnnamed ? "(" + name + " *) {" : "() {");
    // A member may hide the name of its class.
    if (!isUnnamed) name = (type.tag() == Tag.UNION ? "union " : "struct ") + name;
    constant(SIZE, "sizeof(" + name + ")", text);
    constant(ALIGNMENT, "alignof(" + name + ")", text);
    for (String field : withOffsets ? fields : List.<String>of()) {
      // The address of a reference is not constant.
      String offset = "(long)__builtin_addressof(((" + name + " *)0)->" + field + ")";
      constant(field, "__builtin_constant_p(" + offset + ") ? " + offset + " : -1", text);
    }
    text.append('}');
    if (isUnnamed) {
      edits.insertSilentlyAfter(member.whole().end() - 1, "extern \"C++\" {" + text + "}");
    } else {
      edits.insertSilentlyAfter(plan.rangeOf(type, Part.BRACES).start(), text.toString());
    }
  }

  private static boolean isInUnnamedClass(Member member) {
    Member owner = member.owner();
    return owner != null
        && (!(owner.declaration() instanceof Decl.Class type)
            || type.name().text().startsWith(Decl.UNNAMED_PREFIX)
            || isInUnnamedClass(owner));
  }

  /** Adds the members that have an address, and tells whether the class declares any data. */
  private static boolean addFields(Decl.Class type, List<String> fields) {
    boolean hasData = false;
    for (Decl member : type.members() == null ? List.<Decl>of() : type.members()) {
      if (member instanceof Decl.Variable field && !field.specifiers().has(Specifier.STATIC)) {
        hasData = true;
        String name = field.name().text();
        if (name.matches("\\w+") && !field.specifiers().has(Specifier.FRIEND)) fields.add(name);
      } else if (member instanceof Decl.Class nested && nested.isAnonymous()) {
        hasData |= addFields(nested, fields);
      } else {
        hasData |= member instanceof Decl.BitField;
      }
    }
    return hasData;
  }

  private static void constant(String name, String value, StringBuilder text) {
    text.append("__asm__(\".set " + CONSTANT + name + ", %c0\" : : \"n\"(" + value + "));");
  }
}
