package gpucc.frontend.preprocess;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The headers that the host compiler finds by itself. Those of the C and C++ libraries are never
 * read. Those of other installed libraries are, since their macros can decide a type's layout.
 */
final class HostHeaders {
  private static final List<String> DIRECTORIES =
      List.of("/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include");

  private static final String SYSTEM_FOLDERS =
      " arpa asm asm-generic bits gnu hip linux net netinet netpacket rdma rpc scsi sys ";

  private static final String SYSTEM_FILES =
      """
       aio alloca argp byteswap ctype dirent dlfcn elf err errno error execinfo fcntl fenv fnmatch \
      fpu_control fts ftw getopt glob grp iconv ieee754 ifaddrs langinfo libgen libintl link locale \
      malloc mcheck mntent mqueue netdb paths poll pthread pty pwd regex resolv sched search \
      semaphore setjmp signal spawn stdio_ext strings syscall sysexits syslog termio termios tgmath \
      threads uchar ucontext ulimit unistd utime utmp values wait wchar wctype wordexp \
      """;

  private HostHeaders() {}

  static boolean isDefaultDirectory(String directory) {
    return DIRECTORIES.contains(new File(directory).getPath());
  }

  /** The path of a header that belongs to an installed library other than the system's own. */
  static @Nullable String findInstalled(String name) {
    int slash = name.indexOf('/');
    boolean isSystem =
        slash >= 0
            ? SYSTEM_FOLDERS.contains(" " + name.substring(0, slash) + " ")
            : name.endsWith(".h") && SYSTEM_FILES.contains(" " + name.replace(".h", " "));
    return isSystem ? null : find(name);
  }

  static boolean exists(String name) {
    return find(name) != null
        || inAnyVersion("/usr/include/c++", name)
        || inAnyVersion("/usr/include/x86_64-linux-gnu/c++", name)
        || inAnyVersion("/usr/lib/gcc/x86_64-linux-gnu", "include/" + name)
        || inAnyVersion("/usr/lib/gcc/x86_64-redhat-linux", "include/" + name);
  }

  private static @Nullable String find(String name) {
    List<String> directories = new ArrayList<>();
    for (String variable : List.of("CPATH", "CPLUS_INCLUDE_PATH")) {
      String value = System.getenv(variable);
      if (value != null && !value.isEmpty()) directories.addAll(List.of(value.split(":", -1)));
    }
    directories.addAll(DIRECTORIES);
    for (String directory : directories) {
      File file = new File(directory.isEmpty() ? "." : directory, name);
      if (file.isFile()) return file.getPath();
    }
    return null;
  }

  private static boolean inAnyVersion(String directory, String name) {
    File[] versions = new File(directory).listFiles();
    if (versions == null) return false;
    for (File version : versions) {
      if (new File(version, name).isFile()) return true;
    }
    return false;
  }
}
