/** Tag Whisperer's texts for success, which are part of its contract. */
export const messages = {
  subscribed: "Subscription successful. Confirmation email sent.",
  confirmed: "Subscription confirmed successfully",
  unsubscribed: "Unsubscribed successfully",
};
