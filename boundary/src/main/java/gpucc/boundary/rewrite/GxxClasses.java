package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Member;
import gpucc.boundary.plan.Plan;
import gpucc.boundary.plan.Range;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Declared;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.SourceMap.Part;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.SyntaxWalker;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Respells two things in a class that nvcc and clang accept and g++ refuses: a member that takes
 * the name of a type or a constant which the class has used, and an explicit specialization of a
 * member template.
 */
final class GxxClasses extends SyntaxWalker {
  private final Plan plan;
  private final List<Decl> members;
  private final SourceEdits edits;
  private final @Nullable Member outer;
  private final int start;
  private final Set<String> memberNames = new HashSet<>();
  private final BitSet qualified = new BitSet();

  GxxClasses(Plan plan, Member member, Decl.Class type, SourceEdits edits) {
    super(plan.tree.map());
    this.plan = plan;
    this.members = Objects.requireNonNullElse(type.members(), List.of());
    this.edits = edits;
    this.outer = member.owner();
    this.start = member.whole().start();
  }

  void rewrite() {
    List<TypeExpr> types = new ArrayList<>();
    Map<String, List<Decl.Template>> specializations = new LinkedHashMap<>();
    for (Decl member : members) {
      Decl inner = member instanceof Decl.Template template ? template.declaration() : member;
      Name name = nameOf(inner);
      if (name == null) continue;
      memberNames.add(name.text());
      if (inner instanceof Decl.Alias it) types.add(it.type());
      if (inner instanceof Decl.Variable it) types.add(it.type());
      if (inner instanceof Decl.Function it) types.add(it.type());
      if (member instanceof Decl.Template template
          && template.parameters().isEmpty()
          && name.last().arguments() != null) {
        specializations.computeIfAbsent(name.text(), _ -> new ArrayList<>()).add(template);
      }
    }
    for (TypeExpr type : types) type(type);
    specializations.forEach(this::specialize);
  }

  private static @Nullable Name nameOf(Decl member) {
    return switch (member) {
      case Decl.Alias it -> it.name();
      case Decl.Variable it -> it.name();
      case Decl.Class it -> it.name();
      case Decl.Function it
          when it.kind() == Decl.FunctionKind.ORDINARY && !it.specifiers().has(Specifier.FRIEND) ->
          it.name();
      default -> null;
    };
  }

  /** A default argument sees the whole class, so its names mean the members. */
  @Override
  protected void parameter(Parameter parameter) {
    type(parameter.type());
  }

  @Override
  public void type(TypeExpr type) {
    super.type(type);
    if (type instanceof TypeExpr.Named(_, Name name)) qualify(name, "::");
  }

  @Override
  public void expression(Expr expression) {
    super.expression(expression);
    if (expression instanceof Expr.Id it) qualify(it.name(), "");
  }

  /** Spells out where a name comes from, if a member takes it later. */
  private void qualify(Name name, String ifUnknown) {
    int first = Range.indexOf(name.span().first());
    if (name.global() || !memberNames.contains(plan.tokens.text(first)) || qualified.get(first)) {
      return;
    }
    Declared meaning = map.meaningOf(name.span().first());
    String qualifier = meaning == null ? ifUnknown : qualifierOf(meaning);
    if (qualifier.isEmpty()) return;
    qualified.set(first);
    edits.insertBefore(first, qualifier);
  }

  private String qualifierOf(Declared meaning) {
    if (meaning.home() == Declared.Home.NAMESPACE) {
      // A qualified call would miss the functions that its arguments lead to.
      return meaning.kind() == Declared.Kind.FUNCTION ? "" : meaning.owner();
    }
    boolean isOfOuterClass =
        meaning.home() == Declared.Home.CLASS
            && outer != null
            && outer.whole().contains(meaning.position())
            && meaning.position() < start
            && outer.declaration() instanceof Decl.Class it
            && it.name() != null
            && it.name().text().equals(meaning.owner());
    return isOfOuterClass ? meaning.owner() + "::" : "";
  }

  /** What cannot be respelled exactly stays, for g++ to refuse. */
  private void specialize(String name, List<Decl.Template> specializations) {
    List<Decl.Template> primaries = new ArrayList<>();
    for (Decl member : members) {
      if (member instanceof Decl.Template template && !template.parameters().isEmpty()) {
        Name own = nameOf(template.declaration());
        if (own != null && own.text().equals(name)) primaries.add(template);
      }
    }
    if (primaries.size() != 1) return;
    Decl.Template primary = primaries.getFirst();
    for (TemplateParameter parameter : primary.parameters()) {
      if (parameter.isPack() || parameter instanceof TemplateParameter.Template) return;
    }
    for (Decl.Template specialization : specializations) {
      if (argumentsOf(specialization).size() != primary.parameters().size()) return;
    }
    if (primary.declaration() instanceof Decl.Function function) {
      asOverloads(primary, function, specializations);
      return;
    }
    if (!(primary.declaration() instanceof Decl.Class)) return;
    // With one more parameter they are partial specializations, which g++ takes.
    extendHead(primary, ", class = void");
    for (Decl.Template specialization : specializations) {
      extendHead(specialization, "class __gpucc_any");
      Name written = Objects.requireNonNull(nameOf(specialization.declaration()));
      beforeClosingAngle(Range.of(written.span()).end() - 1, ", __gpucc_any");
    }
  }

  /** Each specialization becomes a template that takes just its arguments, and the primary not. */
  private void asOverloads(
      Decl.Template primary, Decl.Function function, List<Decl.Template> specializations) {
    List<String> own = new ArrayList<>();
    for (TemplateParameter parameter : primary.parameters()) {
      if (parameter.name() == null && parameter.defaultValue() != null) return;
      own.add(Objects.requireNonNullElse(parameter.name(), "__gpucc_own" + own.size()));
    }
    StringBuilder excluded = new StringBuilder("true");
    for (Decl.Template specialization : specializations) {
      List<String> arguments = argumentsOf(specialization);
      List<String> fresh = new ArrayList<>();
      StringBuilder head = new StringBuilder();
      for (TemplateParameter parameter : primary.parameters()) {
        int index = fresh.size();
        fresh.add("__gpucc_own" + index);
        head.append(parameter instanceof TemplateParameter.Type ? "class " : "auto ");
        head.append(fresh.getLast() + " = " + arguments.get(index) + ", ");
      }
      excluded.append(" && !").append(equality(primary, own, arguments));
      extendHead(specialization, head + enabled(equality(primary, fresh, arguments)));
      Decl.Function special = (Decl.Function) specialization.declaration();
      edits.replace(Range.of(special.name().span()), function.name().text());
      keepStatic(primary, specialization);
    }
    for (int i = 0; i < own.size(); i++) {
      TemplateParameter parameter = primary.parameters().get(i);
      if (parameter.name() == null) {
        edits.insertAfter(Range.of(parameter.span()).end() - 1, own.get(i));
      }
    }
    extendHead(primary, ", " + enabled(excluded.toString()));
  }

  private static String enabled(String condition) {
    return "typename ::__gpucc_enable<(" + condition + ")>::type = 0";
  }

  private static String equality(Decl.Template primary, List<String> one, List<String> other) {
    StringJoiner text = new StringJoiner(" && ", "(", ")");
    for (int i = 0; i < one.size(); i++) {
      text.add(
          primary.parameters().get(i) instanceof TemplateParameter.Type
              ? "__is_same_as(" + one.get(i) + ", " + other.get(i) + ")"
              : one.get(i) + " == (" + other.get(i) + ")");
    }
    return text.toString();
  }

  private List<String> argumentsOf(Decl.Template specialization) {
    Name name = Objects.requireNonNull(nameOf(specialization.declaration()));
    List<String> texts = new ArrayList<>();
    for (TemplateArgument argument : Objects.requireNonNull(name.last().arguments())) {
      Range range = plan.rangeOf(argument, Part.WHOLE);
      String text = plan.tokens.text(range);
      // A closing ">>" may be shared with the name.
      boolean isShared = range.end() == Range.of(name.span()).end();
      texts.add(isShared ? text.substring(0, text.length() - 1) : text);
    }
    return texts;
  }

  private void keepStatic(Decl.Template primary, Decl.Template specialization) {
    if (isStatic(primary) && !isStatic(specialization)) {
      edits.insertBefore(plan.rangeOf(specialization.declaration(), Part.WHOLE).start(), "static");
    }
  }

  private static boolean isStatic(Decl.Template template) {
    return ((Decl.Function) template.declaration()).specifiers().has(Specifier.STATIC);
  }

  private void extendHead(Decl.Template template, String text) {
    beforeClosingAngle(plan.rangeOf(template, Part.TEMPLATE_PARAMETERS).end() - 1, text);
  }

  private void beforeClosingAngle(int closer, String text) {
    String inner = plan.tokens.is(closer, TokenKind.GREATER_GREATER) ? "> " : "";
    edits.replace(new Range(closer, closer + 1), inner + text + " >");
  }
}
