package gpucc.boundary.plan;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.BodyWalker;
import gpucc.frontend.outline.Declaration;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.Declaration.Tag;
import gpucc.frontend.outline.LambdaSyntax;
import gpucc.frontend.outline.Local;
import gpucc.frontend.outline.LocalScopes;
import gpucc.frontend.outline.Outline;
import gpucc.frontend.outline.Outline.Member;
import gpucc.frontend.outline.Outline.Owner;
import gpucc.frontend.outline.Range;
import gpucc.frontend.outline.Tokens;
import gpucc.frontend.outline.Trait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the device code inside host functions: extended lambdas and local classes' methods. */
public final class ClosureFinder {
  private final Outline outline;
  private final Tokens tokens;
  private final Homes homes;
  private final Map<String, List<Closure>> byFunctionName = new LinkedHashMap<>();
  private final List<LambdaSyntax> unmoved = new ArrayList<>();
  private final List<Declaration> localDeviceMethods = new ArrayList<>();
  private final List<Integer> uncapturable = new ArrayList<>();
  private final NavigableMap<Integer, Boolean> unmarked;
  private @Nullable Set<String> constants;

  private ClosureFinder(Outline outline) {
    this.outline = outline;
    this.tokens = outline.tokens();
    this.homes = new Homes(outline);
    this.unmarked = UnmarkedLambdas.of(outline);
  }

  public static ClosureFinder search(Outline outline) {
    ClosureFinder finder = new ClosureFinder(outline);
    for (Member member : outline.members()) {
      Declaration declaration = member.declaration();
      if (declaration.has(Trait.GLOBAL) || Trait.isDeviceOnly(declaration.traits())) continue;
      for (Declarator declarator : declaration.declarators()) {
        if (finder.mayHoldDeviceCode(declarator.initializer())
            || finder.mayHoldDeviceCode(declarator.body())) {
          finder.walk(member, declarator);
        }
      }
    }
    return finder;
  }

  /**
   * The extended lambdas. A name holds all that must agree between the two sides, so that a lambda
   * which only one side sees makes an error, and never a launch of its neighbour.
   */
  public List<Closure> closures() {
    List<Closure> named = new ArrayList<>();
    for (Map.Entry<String, List<Closure>> function : byFunctionName.entrySet()) {
      List<Closure> closures = function.getValue();
      for (int i = 0; i < closures.size(); i++) {
        Closure closure = closures.get(i);
        List<String> names = new ArrayList<>(closure.types());
        names.addAll(closure.constants());
        for (Closure.Capture capture : closure.captures()) names.add(capture.name());
        String place = function.getKey() + "_" + (i + 1) + "of" + closures.size();
        named.add(
            closure.named("__gpucc_lambda_" + place + "_" + Integer.toHexString(names.hashCode())));
      }
    }
    return named;
  }

  /** The device-only lambdas that stay where they are, which host code cannot pass to kernels. */
  public List<LambdaSyntax> unmovedDeviceLambdas() {
    return unmoved;
  }

  public List<Declaration> localDeviceMethods() {
    return localDeviceMethods;
  }

  /** The tokens in extended lambdas that name a pack or a static variable of the host function. */
  public List<Integer> uncapturable() {
    return uncapturable;
  }

  private boolean mayHoldDeviceCode(Range range) {
    Integer lambda = unmarked.ceilingKey(range.start());
    if (lambda != null && range.contains(lambda)) return true;
    for (int i = range.start(); i < range.end(); i++) {
      if (Trait.isCudaAttribute(tokens, i)) return true;
    }
    return false;
  }

  private void walk(Member member, Declarator declarator) {
    if (constants == null) constants = LocalScopes.constantsOf(outline);
    LocalScopes scopes = new LocalScopes(tokens, constants);
    Owner owner = homes.of(member, declarator);
    declareClassesAround(owner, owner == member.owner(), scopes);
    for (Range header : member.templateHeaders()) scopes.declareTemplateParameters(header);
    scopes.declareParameters(declarator.parameters().inside());
    Tag tag = owner.tag();
    Walker walker =
        new Walker(
            scopes,
            member,
            declarator,
            tag == null ? "" : tag.name(),
            Homes.namespacesBetween(member.owner(), owner));
    walker.expression(declarator.initializer());
    walker.statements(declarator.body().inside());
  }

  private void declareClassesAround(@Nullable Owner owner, boolean isInside, LocalScopes scopes) {
    if (owner == null || owner.tag() == null) return;
    declareClassesAround(owner.parent(), isInside, scopes);
    declareClass(owner, isInside, scopes, new HashSet<>());
  }

  private void declareClass(Owner owner, boolean isInside, LocalScopes scopes, Set<String> seen) {
    Tag tag = owner.tag();
    if (tag == null || !seen.add(owner.path())) return;
    if (isInside) {
      for (Owner outer = owner; outer != null; outer = outer.parent()) {
        for (Range header : outer.templateHeaders()) scopes.declareTemplateParameters(header);
      }
    }
    for (Range base : tokens.split(tag.bases(), TokenKind.COMMA)) {
      List<String> name = tokens.components(base);
      Owner definition = name.isEmpty() ? null : outline.classNamed(name.getLast());
      if (definition != null) declareClass(definition, false, scopes, seen);
    }
    for (String alias : owner.aliases()) scopes.declare(alias, Local.Kind.TYPE, -1);
    for (Member member : owner.members()) scopes.declare(member.declaration(), true);
    scopes.declare(tag.name(), Local.Kind.TYPE, -1);
  }

  private final class Walker extends BodyWalker {
    private final Member function;
    private final String functionName;
    private final String className;
    private final List<String> namespaces;
    private final boolean isHostOnlyFunction;
    private final List<Range> usings = new ArrayList<>();
    private @Nullable Captures current;

    Walker(
        LocalScopes scopes,
        Member function,
        Declarator declarator,
        String className,
        List<String> namespaces) {
      super(ClosureFinder.this.tokens, scopes);
      this.function = function;
      this.functionName = declarator.identifier(tokens);
      this.className = className;
      this.namespaces = namespaces;
      this.isHostOnlyFunction =
          !declarator.body().isEmpty() && !function.declaration().has(Trait.DEVICE);
    }

    @Override
    protected void name(int index, @Nullable Local local) {
      if (current != null) current.use(index, local);
    }

    @Override
    protected void declared(Range statement, @Nullable Declaration declaration) {
      boolean isTypeAlias =
          tokens.is(statement.start(), TokenKind.USING)
              && tokens.is(statement.start() + 2, TokenKind.EQUAL);
      if (declaration == null && !isTypeAlias && current == null) usings.add(statement);
    }

    private List<Range> usingsAt(int index) {
      usings.removeIf(using -> tokens.blockEnd(using.start()) < index);
      return usings;
    }

    @Override
    protected void localMember(Declaration member) {
      if (Trait.isDeviceOnly(member.traits()) && member.declarators().size() == 1) {
        localDeviceMethods.add(member);
      }
    }

    @Override
    protected void lambda(LambdaSyntax written) {
      Boolean onHost = unmarked.get(written.range().start());
      LambdaSyntax lambda = onHost == null ? written : written.marked(onHost);
      if (current != null || !lambda.isExtended()) {
        super.lambda(lambda);
      } else if (isHostOnlyFunction) {
        Captures captures = new Captures(tokens, lambda, scopes, className);
        current = captures;
        lambdaBody(lambda);
        current = null;
        if (captures.unsupported() >= 0) uncapturable.add(captures.unsupported());
        byFunctionName
            .computeIfAbsent(functionName, _ -> new ArrayList<>())
            .add(
                captures.toClosure(
                    function.outermostStart(), namespaces, usingsAt(lambda.range().start())));
      } else if (Trait.isDeviceOnly(lambda.traits())) {
        unmoved.add(lambda);
      }
    }
  }
}
