package gpucc.sema.analysis;

import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Token;
import gpucc.sema.Language;
import gpucc.sema.TranslationUnit.HostCode;
import gpucc.sema.abi.Mangler;
import gpucc.sema.analysis.HostCodeCollector.HostFunction;
import gpucc.sema.model.Function;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds which kernels a file's host code instantiates, in the common case that needs no host
 * compiler. It reads the functions that name a kernel template, or a host template that leads to
 * one, and gives up unless it can resolve every such mention. It has an analyser of its own, so
 * that host code leaves no trace in the device side's.
 */
public final class LaunchSearch {
  /** Host templates may instantiate one another without end. */
  private static final int MOST_FUNCTIONS = 20_000;

  private final Analyzer sema;
  private final HostCodeCollector host;

  /** The kernel templates, and the host templates that mention one of these names. */
  private final Set<String> leads = new HashSet<>();

  private final Set<SourceFunction> seen = new HashSet<>();
  private final Deque<SourceFunction> unread = new ArrayDeque<>();
  private final List<String> symbols = new ArrayList<>();

  private LaunchSearch(SyntaxTree tree, Language language) {
    sema = new Analyzer(tree, language, new Diagnostics());
    sema.declarations.declareFile(tree.declarations());
    host = new HostCodeCollector(sema);
    host.collect(tree.declarations());
  }

  /** The kernels' symbols, or null if only the host compiler can tell. */
  public static @Nullable List<String> run(SyntaxTree tree, Language language) {
    try {
      LaunchSearch search = new LaunchSearch(tree, language);
      return search.findLeads() && search.readFunctions() ? search.symbols : null;
    } catch (RuntimeException unreadable) {
      // Host code may be any C++, and none of it may stop a compile that the host compiler accepts.
      return null;
    }
  }

  private boolean findLeads() {
    for (HostFunction kernel : host.kernelTemplates) {
      if (kernel.isMember()) return false;
      leads.add(kernel.syntax().name().text());
    }
    for (int known = -1; known != leads.size(); ) {
      known = leads.size();
      for (HostFunction function : host.functions) {
        if (!function.isTemplated() || !mentionsLead(function.body().tokens())) continue;
        String name = function.syntax().name().text();
        if (function.isMember() || name.startsWith("operator")) return false;
        leads.add(name);
      }
    }
    for (HostCode code : host.outsideFunctions) {
      if (mentionsLead(code.tokens())) return false;
    }
    for (String name : host.instantiatedFunctions) {
      if (leads.contains(name)) return false;
    }
    return true;
  }

  private boolean mentionsLead(List<Token> tokens) {
    for (Token token : tokens) {
      if (leads.contains(token.text())) return true;
    }
    return false;
  }

  private boolean readFunctions() {
    for (HostFunction function : host.functions) {
      if (function.isTemplated() || !mentionsLead(function.body().tokens())) continue;
      Scope scope = sema.lookup.scopeOf(function.owner(), function.syntax().span());
      if (!read(new SourceFunction.Declaration(function.syntax(), scope))) return false;
    }
    while (!unread.isEmpty()) {
      SourceFunction function = unread.removeFirst();
      if (function.template == null || !function.isDefined() || function.definition == null) {
        continue;
      }
      if (function.target != Function.Target.KERNEL) {
        if (seen.size() > MOST_FUNCTIONS || !read(function.definition)) return false;
        continue;
      }
      String symbol = Mangler.mangle(function);
      if (symbol.contains(Mangler.EXTENSION) || symbol.contains(HostBodyReader.NAME)) return false;
      symbols.add(symbol);
    }
    return true;
  }

  private boolean read(SourceFunction.Declaration definition) {
    List<SourceFunction> named = new HostBodyReader(sema, leads).read(definition);
    if (named == null) return false;
    for (SourceFunction function : named) {
      if (seen.add(function)) unread.add(function);
    }
    return true;
  }
}
