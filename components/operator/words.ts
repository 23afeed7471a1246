const PROVIDERS: Record<string, string | undefined> = {
  sending: "All sending",
  resend: "Resend",
  smtp: "SMTP",
  discord: "Discord",
  "email:daily-budget": "Daily mail budget",
  "github:graphql": "GitHub GraphQL",
  "github:rest": "GitHub REST",
  "github:anonymous": "GitHub without a token",
  "github:use-token": "Use of the GitHub token",
  "github:use-graphql": "Use of GitHub GraphQL",
};

export const providerName = (id: string) => PROVIDERS[id] ?? id;
