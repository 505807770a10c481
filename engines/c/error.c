// The message of each thread's last failure. Go has no thread-local memory, so it is kept here.
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 4095 };

#ifdef _WIN32
#define EXPORT __declspec(dllexport)

static char *own_message(void) {
    static _Thread_local char message[LONGEST + 1];
    return message;
}
#else
#define EXPORT
#include <pthread.h>

// Go's library takes static thread-local memory, of which a program that loads it late has too little for a message.
static pthread_key_t key;
static void make_key(void) { pthread_key_create(&key, free); }

static char *own_message(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    if (!pthread_getspecific(key)) pthread_setspecific(key, calloc(LONGEST + 1, 1));
    return pthread_getspecific(key);
}
#endif

void loikka_keep_error(const char *message) {
    size_t length = strlen(message);
    char *kept = own_message();
    if (!kept) return;
    if (length > LONGEST) {
        // Cut between two characters.
        for (length = LONGEST; length > 0 && (message[length] & 0xc0) == 0x80;) length--;
    }
    memcpy(kept, message, length);
    kept[length] = 0;
}

EXPORT const char *loikka_error(void) { return own_message() ? own_message() : ""; }
