BUILD ?= build
CFLAGS ?= -O3 -g -flto=auto
PACKAGES := inih jansson cairo sdl2
STRICT := -std=gnu11 -Wall -Wextra -Wconversion -Werror -ffp-contract=off -pthread
CPPFLAGS += -D_GNU_SOURCE -Iinclude -Isrc $(shell pkg-config --cflags $(PACKAGES))
LDLIBS += $(shell pkg-config --libs $(PACKAGES)) -lm

OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/*/*.c))

$(BUILD)/throng: $(OBJECTS)
	$(CC) $(STRICT) $(CFLAGS) $^ $(LDLIBS) -o $@

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(STRICT) $(CPPFLAGS) $(CFLAGS) -MMD -c $< -o $@

-include $(OBJECTS:.o=.d)
