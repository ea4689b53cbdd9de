package dev.serai.camel.routes;

import dev.serai.resource.Kind;
import java.util.List;
import java.util.Map;

/** Takes the catalogue files that stand among the route files. */
public interface CatalogueLoader {
    /** Puts them in force, keeps the last good version of one that is faulty, and returns the faults that it found. */
    List<RouteError> load(RouteFolder.Contents catalogues);

    /** The files in force, each with the kinds that it has Serai read. */
    Map<RouteFile, List<Kind>> loaded();
}
