package dev.serai.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Caches;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Orders of a write, a list and an event that a slow connection brings about, and a real server seldom on demand. */
class CacheRacesTest {
    private final Cache cache = new Caches(unfed -> () -> {}).follow(Scope.all(Kind.CONFIG_MAP));

    @Test
    void aNamesakeThatOnlyAListShowsIsNotTakenForWhatWeDeleted() {
        cache.sawList(List.of(object("old", 1)), 1, "");
        cache.listing();
        cache.deleted(object("old", 1));
        cache.sawList(List.of(object("new", 3)), 3, "");
        assertThat(held()).containsExactly("new");
    }

    @Test
    void aListFromBeforeOurDeletionDoesNotBringTheObjectBack() {
        cache.sawList(List.of(object("old", 1)), 1, "");
        cache.listing();
        cache.deleted(object("old", 1));
        cache.sawList(List.of(object("old", 1)), 1, "");
        assertThat(held()).isEmpty();
    }

    @Test
    void whatWeMakeAgainIsThereAtOnceAndStaysWhileTheWatchCatchesUp() {
        cache.sawList(List.of(object("old", 1)), 1, "");
        cache.deleted(object("old", 1));
        cache.wrote(object("new", 3));
        assertThat(held()).containsExactly("new");
        cache.sawDeletion(object("old", 2));
        assertThat(held()).containsExactly("new");
    }

    @Test
    void lateNewsOfWhatWeMadeAndDeletedDoesNotBringItBack() {
        cache.sawList(List.of(object("old", 1)), 1, "");
        cache.wrote(object("new", 3));
        cache.deleted(object("new", 3));
        cache.sawDeletion(object("old", 2));
        cache.saw(object("new", 3));
        assertThat(held()).isEmpty();
    }

    @Test
    void aVersionThatARestoredEtcdGaveOutAgainIsNewsIfItsContentDiffers() {
        Map<String, Object> edited = object("same", 1).toMap();
        edited.put("data", Map.of("key", "other"));
        cache.sawList(List.of(object("same", 1)), 1, "");

        cache.listing();
        cache.sawList(List.of(cache.shared(Resource.of(Kind.CONFIG_MAP, Json.of(edited)))), 1, "");

        assertThat(cache.find(Query.ALL).get(0).toMap()).isEqualTo(edited);
    }

    private List<String> held() {
        return cache.find(Query.ALL).stream().map(Resource::uid).toList();
    }

    private static Resource object(String uid, int version) {
        Map<String, String> metadata =
                Map.of("namespace", "a", "name", "same", "uid", uid, "resourceVersion", String.valueOf(version));
        return Resource.of(Kind.CONFIG_MAP, Json.of(Map.of("metadata", metadata)));
    }
}
