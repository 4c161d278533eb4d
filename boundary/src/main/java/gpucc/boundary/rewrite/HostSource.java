package gpucc.boundary.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.boundary.plan.Tokens;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Keywords;
import gpucc.frontend.lex.Lexer;
import gpucc.frontend.lex.Spellings;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The host preprocessor's output. Nearly all of it is system headers, so only the files that can
 * need rewriting are gathered and lexed; the rest is copied back around them as bytes.
 */
final class HostSource {
  private static final byte[][] CUDA_SIGNS = {
    bytes("((global))"),
    bytes("((device))"),
    bytes("((host))"),
    bytes("((constant))"),
    bytes("((shared))"),
    bytes("((managed))")
  };

  private static final List<TokenKind> NOINLINE =
      List.of(
          TokenKind.ATTRIBUTE,
          TokenKind.L_PAREN,
          TokenKind.L_PAREN,
          TokenKind.IDENTIFIER,
          TokenKind.R_PAREN,
          TokenKind.R_PAREN);

  private static final Pattern OWN_HEADER =
      Pattern.compile("/gpucc/(include/(?!cccl/)|substitutes/)");
  private static final int ESCAPE_LENGTH = "U000000e9".length();

  /** A range of the whole text. */
  record Bytes(int start, int end) {}

  /** The text from one line marker up to the next. */
  private record Segment(
      int start, int afterMarker, int end, int line, String quotedFile, boolean isSystem) {}

  private final byte[] whole;
  private final List<Segment> segments = new ArrayList<>();
  private final Set<String> plainSystemFiles = new HashSet<>();

  /** The lexed segments, by their offset in {@link #gathered}. */
  private final TreeMap<Integer, Segment> placed = new TreeMap<>();

  private final SourceFile gathered;
  private final List<Bytes> devicePragmas = new ArrayList<>();
  private final List<Bytes> noinlines = new ArrayList<>();
  private final List<Token> list;
  private final Tokens tokens;
  private @Nullable String systemText;

  HostSource(byte[] preprocessed, Dialect dialect) {
    whole = preprocessed;
    findSegments();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (Segment segment : segments) {
      if (plainSystemFiles.contains(segment.quotedFile())) continue;
      placed.put(text.size(), segment);
      text.write(whole, segment.start(), segment.end() - segment.start());
    }
    gathered = new SourceFile("<host>", text.toByteArray(), false);
    list = lex(new Keywords(dialect));
    tokens = new Tokens(list);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  List<Token> tokenList() {
    return list;
  }

  /** Whether a token comes from one of gpucc's own headers. */
  boolean isBundled(int token) {
    Segment segment = entryAt(tokens.get(token).offset()).getValue();
    return segment.isSystem() && OWN_HEADER.matcher(segment.quotedFile()).find();
  }

  /** Whether a word occurs in the files that were not lexed. If not, they do not declare it. */
  boolean systemHeadersMention(String word) {
    if (systemText == null) {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      for (Segment segment : segments) {
        if (plainSystemFiles.contains(segment.quotedFile())) {
          text.write(whole, segment.afterMarker(), segment.end() - segment.afterMarker());
        }
      }
      systemText = " " + text.toString(ISO_8859_1) + " ";
    }
    for (int at = systemText.indexOf(word); at >= 0; at = systemText.indexOf(word, at + 1)) {
      if (!Character.isJavaIdentifierPart(systemText.charAt(at - 1))
          && !Character.isJavaIdentifierPart(systemText.charAt(at + word.length()))) {
        return true;
      }
    }
    return false;
  }

  /** Leaves out a header that nothing uses, by the end of its path. */
  void drop(String path, SourceEdits edits) {
    for (Segment segment : segments) {
      if (segment.quotedFile().endsWith(path + '"')) {
        edits.replaceBytes(segment.afterMarker(), segment.end(), "");
      }
    }
  }

  /** Respells the words that only device compilers know, and drops what nothing uses. */
  void removeDeviceWords(SourceEdits edits) {
    for (Bytes range : unwanted()) edits.replaceBytes(range.start(), range.end(), "");
    for (Bytes word : noinlines) {
      edits.replaceBytes(word.start(), word.end(), "__attribute__((noinline))");
    }
  }

  byte[] bytes() {
    return whole;
  }

  /** The pragmas that only device compilers know, and library code that nothing uses. */
  private List<Bytes> unwanted() {
    List<Bytes> unwanted = new ArrayList<>(devicePragmas);
    for (String file : plainSystemFiles) {
      if (SpecialFunctions.mayBeUsedBy(file)) return unwanted;
    }
    if (SpecialFunctions.mayBeUsedBy(tokens)) return unwanted;
    for (Segment segment : segments) {
      if (plainSystemFiles.contains(segment.quotedFile())
          && SpecialFunctions.areDefinedIn(segment.quotedFile())) {
        unwanted.add(new Bytes(segment.afterMarker(), segment.end()));
      }
    }
    return unwanted;
  }

  /** The offset in the whole text at which a token starts. */
  int start(int token) {
    return toWhole(tokens.get(token).offset());
  }

  int end(int token) {
    return start(token) + tokens.get(token).length();
  }

  /** A line marker that gives what follows it the line of a token's start, or of its end. */
  String markerFor(int token, boolean atEnd, boolean silenceWarnings) {
    int offset = tokens.get(token).offset() + (atEnd ? tokens.get(token).length() - 1 : 0);
    Map.Entry<Integer, Segment> entry = entryAt(offset);
    Segment segment = entry.getValue();
    int line = segment.line() + gathered.lineOf(offset) - gathered.lineOf(entry.getKey()) - 1;
    boolean isSystem = silenceWarnings || segment.isSystem();
    return "\n# " + line + " " + segment.quotedFile() + (isSystem ? " 3\n" : "\n");
  }

  boolean onOneLine(int first, int last) {
    return gathered.lineOf(tokens.get(first).offset())
        == gathered.lineOf(tokens.get(last).offset());
  }

  private Map.Entry<Integer, Segment> entryAt(int offset) {
    return Objects.requireNonNull(placed.floorEntry(offset));
  }

  private int toWhole(int offset) {
    Map.Entry<Integer, Segment> entry = entryAt(offset);
    return entry.getValue().start() + offset - entry.getKey();
  }

  private void findSegments() {
    Set<String> cudaFiles = new HashSet<>();
    byte[] text = whole;
    int start = 0;
    boolean isCuda = false;
    for (int i = 1; i < text.length - 2; i++) {
      byte c = text[i];
      if (c > '(') continue;
      if (c == '(' && text[i + 1] == '(') {
        isCuda |= isCudaSign(i);
      } else if (c == '#'
          && text[i - 1] == '\n'
          && text[i + 1] == ' '
          && Character.isDigit(text[i + 2])) {
        addSegment(start, i);
        if (isCuda) cudaFiles.add(segments.getLast().quotedFile());
        start = i;
        isCuda = false;
      }
    }
    addSegment(start, text.length);
    if (isCuda) cudaFiles.add(segments.getLast().quotedFile());
    plainSystemFiles.removeAll(cudaFiles);
  }

  private boolean isCudaSign(int at) {
    for (byte[] sign : CUDA_SIGNS) {
      int i = 0;
      while (i < sign.length && at + i < whole.length && whole[at + i] == sign[i]) i++;
      if (i == sign.length) return true;
    }
    return false;
  }

  /** Reads the marker {@code # 12 "file" 1 3}, where 1 enters a file and 3 means a system one. */
  private void addSegment(int start, int end) {
    int lineEnd = start;
    while (lineEnd < end && whole[lineEnd] != '\n') lineEnd++;
    String marker = new String(whole, start, lineEnd - start, ISO_8859_1);
    int open = marker.indexOf(" \"");
    if (!marker.startsWith("# ") || open < 0) {
      segments.add(new Segment(start, start, end, 2, "\"<host>\"", false));
      return;
    }
    int close = marker.lastIndexOf('"');
    String file = marker.substring(open + 1, close + 1);
    if (marker.startsWith(" 1 3", close + 1)) plainSystemFiles.add(file);
    int line = 0;
    for (int i = 2; i < open; i++) line = 10 * line + marker.charAt(i) - '0';
    segments.add(
        new Segment(
            start, Math.min(lineEnd + 1, end), end, line, file, marker.indexOf('3', close) >= 0));
  }

  private List<Token> lex(Keywords keywords) {
    Lexer lexer = new Lexer(gathered, new Spellings(), new Diagnostics());

    List<Token> list = new ArrayList<>();
    for (Token token = lexer.next(); !token.is(TokenKind.END_OF_FILE); token = lexer.next()) {
      if (token.is(TokenKind.HASH) && token.has(Token.STARTS_LINE)) {
        skipDirective(lexer, token);
      } else if (token.text().equals("\\")
          && lexer.offset() < gathered.bytes().length
          && gathered.bytes()[lexer.offset()] == 'U') {
        joinUniversalCharacter(list, token, lexer.next());
      } else if (token.text().equals("__noinline__") && !isInAttribute(list)) {
        addNoinline(list, token);
      } else if (!token.text().equals("__extension__")) {
        list.add(token.placed(list.size(), keywords.classify(token)));
      }
    }
    list.add(
        new Token(
                TokenKind.END_OF_FILE,
                "",
                0,
                gathered,
                Math.max(0, gathered.bytes().length - 1),
                0,
                null)
            .placed(list.size(), TokenKind.END_OF_FILE));
    return list;
  }

  private static boolean isInAttribute(List<Token> before) {
    return switch (before.isEmpty() ? TokenKind.SEMICOLON : before.getLast().kind()) {
      case L_PAREN, COMMA, COLON_COLON, L_BRACKET -> true;
      default -> false;
    };
  }

  /** The parser sees the attribute that the word stands for. */
  private void addNoinline(List<Token> list, Token word) {
    noinlines.add(new Bytes(toWhole(word.offset()), toWhole(word.offset()) + word.length()));
    for (TokenKind kind : NOINLINE) {
      String text = kind == TokenKind.IDENTIFIER ? "noinline" : kind.spelling();
      list.add(new Token(kind, text, 0, word).placed(list.size(), kind));
    }
  }

  /** g++ spells a name's letters beyond ASCII as escapes; the device side has them in UTF-8. */
  private void joinUniversalCharacter(List<Token> list, Token backslash, Token rest) {
    boolean continues =
        !list.isEmpty()
            && list.getLast().offset() + list.getLast().length() == backslash.offset()
            && (list.getLast().is(TokenKind.IDENTIFIER) || list.getLast().kind().isKeyword());
    Token first = continues ? list.removeLast() : backslash;
    String letter = Character.toString(Integer.parseInt(rest.text(), 1, ESCAPE_LENGTH, 16));
    String text =
        (continues ? first.text() : "")
            + new String(letter.getBytes(UTF_8), ISO_8859_1)
            + rest.text().substring(ESCAPE_LENGTH);
    int length = rest.offset() + rest.length() - first.offset();
    list.add(
        new Token(TokenKind.IDENTIFIER, text, 0, gathered, first.offset(), length, null)
            .placed(list.size(), TokenKind.IDENTIFIER));
  }

  private void skipDirective(Lexer lexer, Token hash) {
    List<Token> words = new ArrayList<>();
    for (Token word = lexer.nextInLine(); word != null; word = lexer.nextInLine()) words.add(word);
    if (words.size() < 2 || !words.getFirst().text().equals("pragma")) return;
    String name = words.get(1).text();
    if (name.equals("unroll")
        || name.equals("nounroll")
        || name.startsWith("nv_")
        || name.equals("hd_warning_disable")) {
      Token last = words.getLast();
      devicePragmas.add(new Bytes(toWhole(hash.offset()), toWhole(last.offset()) + last.length()));
    }
  }
}
