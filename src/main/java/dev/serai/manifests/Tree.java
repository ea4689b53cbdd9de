package dev.serai.manifests;

import java.io.IOException;
import java.nio.file.Path;

/** Where the paths that a user typed are read from: the work tree, or the copy of an earlier commit. */
interface Tree {
    Tree WORKING = path -> new NamedPath(path, path);

    NamedPath place(Path typed) throws IOException;
}
