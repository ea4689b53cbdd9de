/** Gateway API's reader. Attachment is worked out here, and nowhere else. Pure. */
package dev.serai.readers.gatewayapi;
