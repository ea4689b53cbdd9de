package dev.serai.resource;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PackedTest {
    @Property(tries = 300)
    void givesBackWhatItWasGiven(@ForAll String text, @ForAll @IntRange(max = 2000) int repeats) {
        byte[] original = text.repeat(repeats).getBytes(StandardCharsets.UTF_8);

        byte[] packed = Packed.pack(original);

        assertThat(packed.length).isLessThanOrEqualTo(original.length);
        assertThat(Packed.unpack(packed, original.length)).isEqualTo(original);
    }
}
