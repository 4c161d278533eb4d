package gpucc.fuzz;

import gpucc.fuzz.Hierarchy.Member;
import gpucc.fuzz.Hierarchy.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Statements that make, convert, copy and destroy objects of a {@link Hierarchy}. Each stands
 * alone.
 */
final class ObjectStatements {
  private final Dice dice;
  private final Hierarchy hierarchy;

  ObjectStatements(Dice dice, Hierarchy hierarchy) {
    this.dice = dice;
    this.hierarchy = hierarchy;
  }

  String any() {
    // Later classes have more bases.
    List<Node> all = hierarchy.classes;
    Node type = all.get(dice.between(dice.below(all.size()), all.size() - 1));
    Node base = dice.oneOf(type.views());
    String pattern =
        switch (dice.below(8)) {
          case 0 -> "$D a = $new; $B &b = a; " + uses(base) + " note((char *)&b - (char *)&a);";
          case 1 -> copies();
          case 2 -> temporaries();
          case 3 -> heap(base);
          case 4, 5 -> lambdas();
          case 6 -> templates();
          default -> members(type, base);
        };
    while (pattern.contains("$new")) pattern = pattern.replaceFirst("\\$new", prvalue(type));
    return pattern.replace("$use", uses(base)).replace("$D", type.name).replace("$B", base.name);
  }

  private String prvalue(Node type) {
    return type + (type.takesNumber && !dice.oneIn(4) ? "(seed + " + dice.tag() + ")" : "()");
  }

  /** Asks {@code b} for what its class has. */
  private String uses(Node type) {
    List<String> calls = new ArrayList<>(List.of("b.digest()"));
    if (type.members.contains(Member.ID)) calls.addAll(List.of("b.id()", "b." + type + "::id()"));
    if (type.members.contains(Member.METHOD)) {
      calls.addAll(List.of("b.method(5)", "(b.*&" + type + "::method)(2)"));
    }
    if (type.members.contains(Member.CONVERSION)) {
      calls.addAll(List.of("b + 1", "double(b) < 0", "b ? 3 : 4"));
    }
    if (type.members.contains(Member.SELF)) {
      calls.add("const_cast<" + type + " &>(b).self()->digest()");
    }
    return dice.some(3, calls).stream()
        .map(it -> "note(" + it + ");")
        .collect(Collectors.joining(" "));
  }

  private String copies() {
    return "$D a = $new; "
        + dice.oneOf(
            "$B b = a; $use",
            "$B b = static_cast<$D &&>(a); $use",
            "$D b = $new; b = a; note(b.digest());",
            "$D c = $new; $B &b = c; b = a; $use note(c.digest());",
            "a = $new; note(a.digest());",
            "$B b; b = moved(a); $use",
            "auto [x, y] = Pair<$D[2], $B>{a, $new, a}; $B &b = x[1]; $use",
            "$D all[2] = {a}; auto [x, y] = all; note(y.digest());",
            "Pair<$D[2], char> p{}, q = moved(p); p = moved(q); note(p.first[1].digest());",
            "for (const $B &b : std::initializer_list<$D>{a, $new}) { $use }",
            "Either<$D> e(a); $B &b = e.value; $use",
            "$D all[3] = {a, $new}; for (const $B &b : all) { $use }",
            "Pair<$D, $B> p{$new, a}; auto [x, b] = p; $use",
            "Pair<$B, $D> p{a, a}, q = p; p = q; note(p.second.digest());");
  }

  private String temporaries() {
    return dice.oneOf(
        "const $B &b = $new; $use",
        "note(byValue<$B>($new));",
        "note(passedOn($new).digest());",
        "$D a; const $B &b = seed & 1 ? a : $new; $use",
        "note(seed & 2 && $new.digest() & 1);",
        "note((seed & 4 ? $new : $new).digest());",
        "note(withDefault<$D>());",
        "$B &&b = Pair<int, $D>{1, $new}.second; $use",
        "for (int i = 0; i < 3; i++) { $D a = $new; if (i == (seed & 1)) continue; $B b; if (i) break; $use }",
        "switch ($D a = $new; a.digest() & 1) { case 0: { $B b = a; $use } default: note(1); }",
        "note(named<$D>().digest());",
        "int n = 0; again: { $D a = $new; if (n++ < 1) goto again; $B &b = a; $use }",
        "if (const $B &b = $new; note($new.digest()), seed & 8) { $use }",
        "Pair<const $B &, int> p{$new, int($new.digest())}; const $B &b = p.first; $use",
        "$D a; note(($new, seed & 1 ? moved(a) : $new).digest());",
        "note(byValue<$B>(Makes<$D>()));",
        "const $B &b = Makes<$D>(); $use",
        "$D a(Makes<$D>{}); note(a.digest());",
        "for (int i = 0; i < 2 && $new.digest(); note($new.digest())) i++;");
  }

  private String heap(Node base) {
    String deletion = base.hasVirtualDestructor ? "delete &b;" : "delete p;";
    return dice.oneOf(
        "$D *p = new $new; $B &b = *p; $use note((size_t)p % alignof($D)); " + deletion,
        "$D *p = new $D[1 + seed % 3]; $B &b = *p; $use note((size_t)p % alignof($D)); delete[] p;",
        "$D *p = new $D[2]{$new}; $B &b = p[1]; $use delete[] p;",
        "auto *p = new $D[seed % 2 + 1][2]; $B &b = p[0][1]; $use delete[] p;",
        "alignas($D) char room[sizeof($D)]; $D *p = ::new (room) $new; $B &b = *p; $use p->~$D();",
        "$D *p = seed & 1 ? ::new $new : nullptr; $B *q = p; note(q ? q->digest() : 0); ::delete p;");
  }

  private String lambdas() {
    String capture =
        dice.oneOf("a", "&a", "=", "&", "a = a", "&a = a", "a = $new", "a = static_cast<$D &&>(a)");
    String body =
        dice.oneOf(
            "const $B &b = a; $use return x;",
            "return [a] { return a.digest(); }() + x;",
            "return [&](auto... y) { return (a.digest() + ... + y); }(x, 'c', x);",
            "$B b = a; $use return sizeof x;");
    String use =
        dice.oneOf(
            "note(f(3));",
            "auto g = f; note(g(1)); note(f(2));",
            "note(apply(f, 4));",
            "note(apply(static_cast<decltype(f) &&>(f), 5));");
    return "$D a = $new; auto f = [%s](%s x) %s{ %s }; %s"
        .formatted(
            capture,
            dice.oneOf("int", "u8", "auto", "const auto &"),
            dice.oneOf("", "mutable "),
            body,
            use);
  }

  private String templates() {
    return dice.oneOf(
        "Mixin<$D, 1> a; $B &b = a; $use note(a.viaCopy()); note(sizeof a);",
        "Mixin<Mixin<$D, 2>, 3> a, c = a; note(c.viaThis());",
        "Counted<$D> a, c = a; $B &b = c; $use note(c.total()); note(sizeof c);",
        "Pack<$D, int, Mixin<$B, 4>> p; note(p.sum()); note(sizeof p);",
        "note(traits<$D>()); note(traits<Pair<$B, char>>()); note(converts<$D *, $B *>(0));");
  }

  private String members(Node type, Node base) {
    if (base.fields.isEmpty()) return "note(traits<$D>());";
    Integers.Field field = dice.oneOf(base.fields);
    boolean isFixed = type.virtualBases().stream().noneMatch(it -> it.subobjects().contains(base));
    String start = "$D a = $new; $B &b = a; ";
    if (field.width() > 0) {
      return start + "note(b.%s ^= seed); note(a.digest());".formatted(field.name());
    }
    return start
        + "%s %s::*m = &$B::%s; a.*m = seed; note(%s.digest());"
            .formatted(
                field.type(),
                isFixed ? "$D" : "$B",
                field.name(),
                isFixed ? "static_cast<$D &>(b)" : "a");
  }
}
