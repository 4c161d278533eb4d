package gpucc.boundary.plan;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.SourceMap;
import gpucc.frontend.ast.SourceMap.Part;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A declaration of a namespace or a class, with what surrounds it.
 *
 * @param declaration without its template heads
 * @param heads those, outermost first
 * @param whole its statement's tokens, with the heads and any {@code extern "C"}
 * @param isSole whether the statement declares nothing else
 * @param owner the class around it
 * @param namespaces those around it, outermost first; "" is unnamed
 */
public record Member(
    Decl declaration,
    List<Decl.Template> heads,
    Range whole,
    boolean isSole,
    @Nullable Member owner,
    List<String> namespaces) {

  /** Every declaration of a file in source order, a class before its members. */
  public static List<Member> allOf(SyntaxTree tree) {
    List<Member> members = new ArrayList<>();
    add(tree.declarations(), null, List.of(), tree.map(), members);
    return members;
  }

  private static void add(
      List<Decl> list,
      @Nullable Member owner,
      List<String> namespaces,
      SourceMap map,
      List<Member> out) {
    for (int i = 0; i < list.size(); i++) {
      Decl inner = list.get(i);
      if (inner instanceof Decl.Lazy) continue;
      Span whole = inner instanceof Decl.Opaque ? inner.span() : map.spanOf(inner, Part.WHOLE);
      boolean isSole =
          (i == 0 || map.spanOf(list.get(i - 1), Part.WHOLE) != whole)
              && (i + 1 == list.size() || map.spanOf(list.get(i + 1), Part.WHOLE) != whole);
      if (inner instanceof Decl.Linkage it && !it.hasBraces() && it.members().size() == 1) {
        inner = it.members().getFirst();
      }
      List<Decl.Template> heads = new ArrayList<>(0);
      for (; inner instanceof Decl.Template head; inner = head.declaration()) heads.add(head);
      Member member = new Member(inner, heads, Range.of(whole), isSole, owner, namespaces);
      switch (inner) {
        case Decl.Linkage it -> add(it.members(), owner, namespaces, map, out);
        case Decl.Namespace it -> {
          List<String> path = new ArrayList<>(namespaces);
          path.add(Objects.requireNonNullElse(it.name(), ""));
          add(it.members(), null, path, map, out);
        }
        default -> out.add(member);
      }
      if (inner instanceof Decl.Class it && it.members() != null) {
        add(it.members(), member, namespaces, map, out);
      } else if (inner instanceof Decl.Opaque it) {
        for (Stmt piece : map.salvage(it)) {
          if (piece instanceof Stmt.Declaration members) {
            add(members.declarations(), member, namespaces, map, out);
          }
        }
      }
    }
  }

  /** The first token of the namespace-scope declaration that holds this one. */
  public int outermostStart() {
    return owner == null ? whole.start() : owner.outermostStart();
  }

  public boolean isTemplated() {
    return !heads.isEmpty() || (owner != null && owner.isTemplated());
  }

  /** The same for all the declarations of one namespace or one class. */
  public String home() {
    return owner == null ? namespaces.toString() : "@" + owner.whole.start();
  }
}
