package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Closure;
import gpucc.boundary.plan.ClosureText;
import gpucc.boundary.plan.Fragment;
import gpucc.boundary.plan.Member;
import gpucc.boundary.plan.Plan;
import gpucc.boundary.plan.Range;
import gpucc.boundary.plan.Side;
import gpucc.boundary.plan.Tokens;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.SourceMap.Part;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts the classes of extended lambdas into the host's text, and their objects in their places. */
final class Closures {
  private final Plan plan;
  private final HostSource source;
  private @Nullable Set<String> hostNames;

  Closures(Plan plan, HostSource source) {
    this.plan = plan;
    this.source = source;
  }

  /** The unmarked lambdas that could as well stay as they are. */
  Set<String> guesses() {
    Set<String> names = new LinkedHashSet<>();
    for (Closure closure : plan.closures) {
      if (closure.side() == Side.HOST && !isDeviceOnly(closure)) names.add(closure.name());
    }
    return names;
  }

  /** Those of the guesses that are unlikely. */
  Set<String> remoteGuesses() {
    return plan.closures.stream()
        .filter(it -> it.isRemote() && !isDeviceOnly(it))
        .map(Closure::name)
        .collect(Collectors.toSet());
  }

  void rewrite(Set<String> withdrawn, SourceEdits edits) {
    for (Closure closure : plan.closures) {
      if (withdrawn.contains(closure.name())) continue;
      ClosureText text = new ClosureText(plan, closure);
      boolean isDeviceOnly = isDeviceOnly(closure);
      if (!isDeviceOnly) befriend(closure, text, edits);
      List<Fragment> definition =
          text.hostDefinition(isDeviceOnly ? HostRewriter.DEVICE_ONLY_BODY : null);
      edits.insertBefore(closure.place().outermostStart(), render(definition, closure));
      edits.replace(Range.of(closure.syntax().span()), text.construction());
    }
    for (Expr.Lambda lambda : plan.unmovedDeviceLambdas) {
      edits.replace(Range.of(lambda.body().span()), HostRewriter.DEVICE_ONLY_BODY);
    }
  }

  /** An unmarked lambda loses its body only if that names what nothing on the host declares. */
  private boolean isDeviceOnly(Closure closure) {
    if (closure.side() != Side.HOST) return closure.side() == Side.DEVICE;
    for (String name : closure.captures().outerNames()) {
      boolean isCompilers =
          name.startsWith("__builtin_") || name.endsWith("__") || name.equals("__null");
      if (name.startsWith("__builtin_amdgcn_")
          || (!isCompilers && !hostNames().contains(name) && !source.systemHeadersMention(name))) {
        return true;
      }
    }
    return false;
  }

  /** The names of the file's namespaces, and of all its declarations but device-only functions. */
  private Set<String> hostNames() {
    if (hostNames != null) return hostNames;
    Set<String> names = new HashSet<>();
    for (Member member : plan.members) {
      names.addAll(member.namespaces());
      switch (member.declaration()) {
        case Decl.Function it when Side.of(it.specifiers()) == Side.DEVICE -> {}
        case Decl.Opaque it -> names.addAll(it.names());
        case Decl it -> names.add(plan.tokens.text(Range.indexOf(it.span().point())));
      }
    }
    hostNames = names;
    return names;
  }

  /** Gives the class the access that the lambda had in its member function. */
  private void befriend(Closure closure, ClosureText text, SourceEdits edits) {
    Closure.Place place = closure.place();
    if (place.className().isEmpty()) return;
    for (Member member : plan.members) {
      if (member.declaration() instanceof Decl.Class type
          && type.members() != null
          && type.name().text().equals(place.className())
          && !type.name().isQualified()
          && member.namespaces().equals(place.namespaces())
          && member.outermostStart() <= place.outermostStart()) {
        StringBuilder path = new StringBuilder("::");
        for (String name : place.namespaces()) path.append(name.isEmpty() ? "" : name + "::");
        // clang does not look for a friend in an unnamed namespace.
        edits.insertBefore(
            member.outermostStart(), text.declaration() + " using " + path + closure.name() + ";");
        edits.insertAfter(
            plan.rangeOf(type, Part.BRACES).start(),
            "template <class...> friend struct " + path + closure.name() + ";");
      }
    }
  }

  private String render(List<Fragment> fragments, Closure closure) {
    Tokens tokens = plan.tokens;
    int previous = Range.of(closure.syntax().span()).start();
    StringBuilder text = new StringBuilder(source.markerFor(previous, false, true));
    for (Fragment fragment : fragments) {
      switch (fragment) {
        case Fragment.Text(String generated) -> text.append(generated).append(' ');
        case Fragment.Source(Range range) -> {
          for (int i = range.start(); i < range.end(); i++) {
            if (tokens.isCudaAttribute(i)) {
              i = tokens.afterAttribute(i) - 1;
              continue;
            }
            if (!source.onOneLine(previous, i)) text.append(source.markerFor(i, false, true));
            text.append(tokens.text(i)).append(' ');
            previous = i;
          }
        }
      }
    }
    return text.toString();
  }
}
