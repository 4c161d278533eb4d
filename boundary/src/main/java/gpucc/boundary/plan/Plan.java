package gpucc.boundary.plan;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.SourceMap.Part;
import gpucc.frontend.ast.SyntaxTree;
import java.util.ArrayList;
import java.util.List;

/** What must cross between the sides of one file. Each side works it out from its own tree. */
public final class Plan {
  public final SyntaxTree tree;
  public final Tokens tokens;
  public final List<Member> members;
  public final KernelIds kernelIds;

  /** The extended lambdas, and the unmarked ones that may reach a kernel. */
  public final List<Closure> closures;

  /** The device-only lambdas that stay where they are, which host code cannot pass to kernels. */
  public final List<Expr.Lambda> unmovedDeviceLambdas = new ArrayList<>();

  /** The device-only members of host functions' local classes. */
  public final List<Decl.Function> localDeviceMethods = new ArrayList<>();

  /** The tokens in extended lambdas that name what no closure can hold. */
  public final List<Integer> uncapturable = new ArrayList<>();

  public Plan(SyntaxTree tree) {
    this.tree = tree;
    tokens = new Tokens(tree.tokens());
    members = Member.allOf(tree);
    kernelIds = new KernelIds(tokens, members);
    closures = ClosureFinder.search(this);
  }

  public Range rangeOf(Object node, Part part) {
    return Range.of(tree.map().spanOf(node, part));
  }

  /** Whether a declaration is the program's own, and holds code that the host compiler sees. */
  public static boolean hasHostCode(Member member) {
    return !member.declaration().span().isBundled()
        && switch (member.declaration()) {
          case Decl.Function it ->
              Side.of(it.specifiers()) == Side.HOST || Side.of(it.specifiers()) == Side.BOTH;
          case Decl.Variable it -> Side.of(it.specifiers()) != Side.DEVICE;
          case Decl.Opaque _ -> true;
          default -> false;
        };
  }
}
