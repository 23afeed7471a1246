-- CreateEnum
CREATE TYPE "SignUp" AS ENUM ('open', 'domains', 'closed');

-- CreateEnum
CREATE TYPE "PublicSubscribing" AS ENUM ('open', 'listed', 'off');

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('owner', 'member');

-- CreateEnum
CREATE TYPE "Health" AS ENUM ('ok', 'failing', 'gone', 'blocked');

-- CreateEnum
CREATE TYPE "Bump" AS ENUM ('major', 'minor', 'patch');

-- CreateEnum
CREATE TYPE "EnrichmentState" AS ENUM ('pending', 'ready', 'abandoned');

-- CreateEnum
CREATE TYPE "EventKind" AS ENUM ('released', 'tagged', 'promoted', 'rebuilt', 'moved', 'gone', 'blocked', 'failing', 'tagsAhead', 'finding');

-- CreateEnum
CREATE TYPE "SubscriptionStatus" AS ENUM ('pending', 'active', 'paused', 'ended');

-- CreateEnum
CREATE TYPE "SyncWay" AS ENUM ('upload', 'repository', 'key');

-- CreateEnum
CREATE TYPE "LookUp" AS ENUM ('waiting', 'found', 'missing', 'refused', 'failed', 'private');

-- CreateEnum
CREATE TYPE "FindingKind" AS ENUM ('advisory', 'withdrawn', 'deprecated', 'licence', 'installScript', 'provenance');

-- CreateEnum
CREATE TYPE "Severity" AS ENUM ('unknown', 'low', 'moderate', 'high', 'critical', 'malware');

-- CreateEnum
CREATE TYPE "PostStatus" AS ENUM ('draft', 'scheduled', 'held', 'sending', 'paused', 'sent', 'cancelled');

-- CreateEnum
CREATE TYPE "PostFormat" AS ENUM ('markdown', 'html', 'verbatim');

-- CreateEnum
CREATE TYPE "DeliveryKind" AS ENUM ('confirmation', 'signUp', 'signIn', 'verification', 'invitation', 'test', 'sample', 'event', 'post', 'postTest', 'postWaiting', 'disabled');

-- CreateEnum
CREATE TYPE "DeliveryStatus" AS ENUM ('queued', 'sealed', 'sent', 'delivered', 'bounced', 'complained', 'failed', 'cancelled', 'unknown');

-- CreateEnum
CREATE TYPE "DigestKind" AS ENUM ('hour', 'day', 'week', 'quiet', 'summary');

-- CreateTable
CREATE TABLE "Installation" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "secretFingerprint" TEXT NOT NULL,
    "siteName" TEXT NOT NULL DEFAULT 'Shipbell',
    "replyTo" TEXT,
    "signUp" "SignUp" NOT NULL DEFAULT 'open',
    "signUpDomains" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "publicSubscribing" "PublicSubscribing" NOT NULL DEFAULT 'open',
    "listedProjects" INTEGER[] DEFAULT ARRAY[]::INTEGER[],

    CONSTRAINT "Installation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "User" (
    "id" SERIAL NOT NULL,
    "email" TEXT,
    "name" TEXT,
    "timeZone" TEXT NOT NULL DEFAULT 'UTC',
    "isOperator" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "provider" TEXT NOT NULL,
    "providerUserId" TEXT NOT NULL,
    "userId" INTEGER NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("provider","providerUserId")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" UUID NOT NULL,
    "userId" INTEGER,
    "recipient" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignInLink" (
    "tokenHash" BYTEA NOT NULL,
    "email" TEXT,
    "fromOperator" BOOLEAN NOT NULL DEFAULT false,
    "browserHash" BYTEA,
    "next" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SignInLink_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "Workspace" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "personal" BOOLEAN NOT NULL DEFAULT false,
    "newsletters" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Workspace_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Member" (
    "workspaceId" INTEGER NOT NULL,
    "userId" INTEGER NOT NULL,
    "role" "Role" NOT NULL,
    "readUpTo" INTEGER NOT NULL DEFAULT 0,
    "feedSeed" UUID,
    "feedTokenHash" BYTEA,

    CONSTRAINT "Member_pkey" PRIMARY KEY ("workspaceId","userId")
);

-- CreateTable
CREATE TABLE "ReadMark" (
    "userId" INTEGER NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "releaseId" INTEGER NOT NULL,
    "read" BOOLEAN NOT NULL,

    CONSTRAINT "ReadMark_pkey" PRIMARY KEY ("userId","workspaceId","releaseId")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "email" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "invitedBy" TEXT,
    "fromOperator" BOOLEAN NOT NULL DEFAULT false,
    "tokenHash" BYTEA NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "userId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "keyHash" BYTEA NOT NULL,
    "hint" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "lastUsedAt" TIMESTAMP(3),

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Import" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "request" JSONB NOT NULL,
    "total" INTEGER,
    "added" INTEGER NOT NULL DEFAULT 0,
    "already" INTEGER NOT NULL DEFAULT 0,
    "changed" INTEGER NOT NULL DEFAULT 0,
    "archived" INTEGER NOT NULL DEFAULT 0,
    "forks" INTEGER NOT NULL DEFAULT 0,
    "failures" JSONB NOT NULL DEFAULT '[]',
    "note" TEXT,
    "waitsUntil" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" SERIAL NOT NULL,
    "source" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "title" TEXT,
    "host" TEXT NOT NULL DEFAULT '',
    "upstreamId" TEXT,
    "url" TEXT NOT NULL,
    "description" TEXT,
    "stars" INTEGER,
    "archived" BOOLEAN NOT NULL DEFAULT false,
    "repository" TEXT,
    "directory" TEXT,
    "hasReleases" BOOLEAN NOT NULL DEFAULT true,
    "latestTag" TEXT,
    "lastReleaseAt" TIMESTAMP(3),
    "tagAhead" TEXT,
    "tagAheadSince" TIMESTAMP(3),
    "health" "Health" NOT NULL DEFAULT 'ok',
    "failingSince" TIMESTAMP(3),
    "failures" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "followedSince" TIMESTAMP(3),
    "baselined" BOOLEAN NOT NULL DEFAULT false,
    "background" BOOLEAN NOT NULL DEFAULT false,
    "wantsTags" BOOLEAN NOT NULL DEFAULT false,
    "wantsRebuilds" BOOLEAN NOT NULL DEFAULT false,
    "watchedTags" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "checkedAt" TIMESTAMP(3),
    "thoroughCheckAt" TIMESTAMP(3),
    "cursor" JSONB,
    "dueAt" TIMESTAMP(3),
    "leaseToken" UUID,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FormerName" (
    "repository" TEXT NOT NULL,
    "projectId" INTEGER NOT NULL,

    CONSTRAINT "FormerName_pkey" PRIMARY KEY ("repository")
);

-- CreateTable
CREATE TABLE "Release" (
    "id" SERIAL NOT NULL,
    "projectId" INTEGER NOT NULL,
    "tag" TEXT NOT NULL,
    "entryId" TEXT,
    "bare" BOOLEAN NOT NULL DEFAULT false,
    "title" TEXT,
    "notes" TEXT,
    "url" TEXT NOT NULL,
    "flagged" BOOLEAN NOT NULL DEFAULT false,
    "revision" TEXT,
    "deprecated" TEXT,
    "distTags" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "licence" TEXT,
    "installScript" BOOLEAN,
    "provenance" BOOLEAN,
    "highlights" JSONB,
    "notesSoughtAt" TIMESTAMP(3),
    "stream" TEXT NOT NULL DEFAULT '',
    "prerelease" BOOLEAN NOT NULL DEFAULT false,
    "rolling" BOOLEAN NOT NULL DEFAULT false,
    "backport" BOOLEAN NOT NULL DEFAULT false,
    "bump" "Bump",
    "previous" TEXT,
    "publishedAt" TIMESTAMP(3),
    "seenAt" TIMESTAMP(3),
    "missingSince" TIMESTAMP(3),
    "withdrawn" BOOLEAN NOT NULL DEFAULT false,
    "words" tsvector,

    CONSTRAINT "Release_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Enrichment" (
    "id" SERIAL NOT NULL,
    "releaseId" INTEGER NOT NULL,
    "repository" TEXT NOT NULL,
    "named" BOOLEAN NOT NULL DEFAULT false,
    "notes" TEXT,
    "state" "EnrichmentState" NOT NULL DEFAULT 'pending',
    "notesUrl" TEXT,
    "compareUrl" TEXT,
    "summary" TEXT,
    "byModel" BOOLEAN NOT NULL DEFAULT false,
    "repositoryUrl" TEXT,
    "tag" TEXT,
    "summaryKey" TEXT,
    "told" BOOLEAN NOT NULL,
    "holdsUntil" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Enrichment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "id" SERIAL NOT NULL,
    "projectId" INTEGER NOT NULL,
    "kind" "EventKind" NOT NULL,
    "subject" TEXT NOT NULL,
    "episode" TEXT NOT NULL DEFAULT '',
    "at" TIMESTAMP(3) NOT NULL,
    "releaseId" INTEGER,
    "findingId" INTEGER,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Address" (
    "id" SERIAL NOT NULL,
    "email" TEXT NOT NULL,
    "allowanceFullAt" TIMESTAMP(3) NOT NULL,
    "suppressedAt" TIMESTAMP(3),
    "suppressedFor" TEXT,
    "kept" BOOLEAN NOT NULL DEFAULT false,
    "name" TEXT,

    CONSTRAINT "Address_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ChatInstall" (
    "id" SERIAL NOT NULL,
    "channel" TEXT NOT NULL,
    "teamId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "secret" BYTEA,
    "defaultTarget" TEXT,
    "removedAt" TIMESTAMP(3),
    "linkHash" BYTEA,
    "linkExpiresAt" TIMESTAMP(3),

    CONSTRAINT "ChatInstall_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Destination" (
    "id" SERIAL NOT NULL,
    "channel" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "addressId" INTEGER,
    "own" BOOLEAN NOT NULL DEFAULT true,
    "workspaceId" INTEGER,
    "verifiedAt" TIMESTAMP(3),
    "verifyTokenHash" BYTEA,
    "label" TEXT,
    "installId" INTEGER,
    "secret" BYTEA,
    "disabledFor" TEXT,
    "heldUntil" TIMESTAMP(3),
    "pace" JSONB NOT NULL DEFAULT '{}',
    "lane" TEXT,

    CONSTRAINT "Destination_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Subscription" (
    "id" SERIAL NOT NULL,
    "projectId" INTEGER,
    "stackId" INTEGER,
    "destinationId" INTEGER NOT NULL,
    "status" "SubscriptionStatus" NOT NULL,
    "rule" JSONB NOT NULL DEFAULT '{}',
    "confirmedAt" TIMESTAMP(3),
    "firstConfirmedAt" TIMESTAMP(3),
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "Subscription_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Confirmation" (
    "tokenHash" BYTEA NOT NULL,
    "subscriptionId" INTEGER NOT NULL,
    "rule" JSONB NOT NULL,
    "pace" JSONB,
    "browserHash" BYTEA,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "used" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Confirmation_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "UnsubscribeToken" (
    "tokenHash" BYTEA NOT NULL,
    "subscriptionId" INTEGER NOT NULL,

    CONSTRAINT "UnsubscribeToken_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "DigestLink" (
    "tokenHash" BYTEA NOT NULL,
    "destinationId" INTEGER NOT NULL,
    "subscriptionIds" INTEGER[],
    "createdAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3),
    "pausedIds" INTEGER[] DEFAULT ARRAY[]::INTEGER[],

    CONSTRAINT "DigestLink_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "ImportedRow" (
    "tokenHash" BYTEA NOT NULL,
    "confirmed" BOOLEAN NOT NULL,

    CONSTRAINT "ImportedRow_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "Stack" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "rule" JSONB NOT NULL DEFAULT '{}',
    "overrides" JSONB NOT NULL DEFAULT '[]',
    "pace" JSONB NOT NULL,
    "privateScopes" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "createdAt" TIMESTAMP(3) NOT NULL,
    "files" JSONB NOT NULL DEFAULT '[]',
    "skipped" JSONB NOT NULL DEFAULT '[]',
    "syncedAt" TIMESTAMP(3),
    "syncedBy" "SyncWay",
    "syncError" TEXT,
    "repository" TEXT,
    "syncKeyHash" BYTEA,
    "advisoriesCheckedAt" TIMESTAMP(3),
    "advisoriesUpTo" INTEGER NOT NULL DEFAULT 0,
    "advisoriesMissed" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "advisoriesError" TEXT,
    "advisoriesAsked" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Stack_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Dependency" (
    "id" SERIAL NOT NULL,
    "stackId" INTEGER NOT NULL,
    "source" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "range" TEXT,
    "direct" BOOLEAN NOT NULL,
    "floating" BOOLEAN NOT NULL,
    "heard" BOOLEAN NOT NULL,
    "since" TIMESTAMP(3) NOT NULL,
    "lookUp" "LookUp" NOT NULL,
    "projectId" INTEGER,
    "latest" TEXT,
    "bump" "Bump",
    "versionsBehind" INTEGER,
    "daysBehind" INTEGER,
    "withdrawn" BOOLEAN NOT NULL DEFAULT false,
    "deprecated" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Dependency_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Finding" (
    "id" SERIAL NOT NULL,
    "stackId" INTEGER NOT NULL,
    "source" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "kind" "FindingKind" NOT NULL,
    "subject" TEXT NOT NULL,
    "aliases" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "severity" "Severity",
    "versions" TEXT[],
    "ranges" TEXT[],
    "detail" JSONB NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "resolvedAt" TIMESTAMP(3),
    "dismissedAt" TIMESTAMP(3),
    "dismissedFor" TEXT,
    "dismissedById" INTEGER,

    CONSTRAINT "Finding_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Advisory" (
    "id" TEXT NOT NULL,
    "modified" TEXT NOT NULL,
    "record" JSONB NOT NULL,
    "usedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Advisory_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RepositoryFile" (
    "id" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,
    "usedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "RepositoryFile_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Topic" (
    "id" INTEGER NOT NULL,
    "workspaceId" INTEGER,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "signUp" BOOLEAN NOT NULL DEFAULT false,
    "archive" BOOLEAN NOT NULL DEFAULT false,
    "projectId" INTEGER,
    "fields" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Topic_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Reader" (
    "id" SERIAL NOT NULL,
    "topicId" INTEGER NOT NULL,
    "destinationId" INTEGER NOT NULL,
    "email" TEXT NOT NULL,
    "status" "SubscriptionStatus" NOT NULL,
    "fields" JSONB NOT NULL DEFAULT '{}',
    "createdAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3),
    "endedByPostId" INTEGER,
    "removedAt" TIMESTAMP(3),

    CONSTRAINT "Reader_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ReaderRequest" (
    "tokenHash" BYTEA NOT NULL,
    "topicId" INTEGER NOT NULL,
    "destinationId" INTEGER NOT NULL,
    "deliveryKey" TEXT NOT NULL,
    "name" TEXT,
    "projectId" INTEGER,
    "browserHash" BYTEA,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "used" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "ReaderRequest_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "ReaderImport" (
    "id" SERIAL NOT NULL,
    "topicId" INTEGER,
    "total" INTEGER NOT NULL DEFAULT 0,
    "added" INTEGER NOT NULL DEFAULT 0,
    "duplicate" INTEGER NOT NULL DEFAULT 0,
    "suppressed" INTEGER NOT NULL DEFAULT 0,
    "invalid" INTEGER NOT NULL DEFAULT 0,
    "cursor" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "ReaderImport_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ReaderImportPart" (
    "importId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "pending" TEXT,
    "duplicate" INTEGER[],
    "suppressed" INTEGER[],
    "invalid" JSONB NOT NULL,

    CONSTRAINT "ReaderImportPart_pkey" PRIMARY KEY ("importId","number")
);

-- CreateTable
CREATE TABLE "ArchiveCount" (
    "postId" INTEGER NOT NULL,
    "day" TIMESTAMP(3) NOT NULL,
    "views" INTEGER NOT NULL,
    "timed" INTEGER NOT NULL,
    "seconds" INTEGER NOT NULL,

    CONSTRAINT "ArchiveCount_pkey" PRIMARY KEY ("postId","day")
);

-- CreateTable
CREATE TABLE "Post" (
    "id" SERIAL NOT NULL,
    "topicId" INTEGER NOT NULL,
    "authorId" INTEGER,
    "title" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "format" "PostFormat" NOT NULL DEFAULT 'markdown',
    "status" "PostStatus" NOT NULL,
    "localTime" TEXT,
    "timeZone" TEXT,
    "repeat" JSONB,
    "approval" BOOLEAN NOT NULL DEFAULT false,
    "scheduledAt" TIMESTAMP(3),
    "skippedAt" TIMESTAMP(3),
    "seriesId" INTEGER,
    "roundUp" JSONB,
    "lastReaderId" INTEGER NOT NULL DEFAULT 0,
    "expandedTo" INTEGER NOT NULL DEFAULT 0,
    "recipients" INTEGER NOT NULL DEFAULT 0,
    "retryFailedBefore" TIMESTAMP(3),
    "retryUnknownBefore" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,
    "startedAt" TIMESTAMP(3),
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Post_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RoundUpProject" (
    "seriesId" INTEGER NOT NULL,
    "projectId" INTEGER NOT NULL,
    "since" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "RoundUpProject_pkey" PRIMARY KEY ("seriesId","projectId")
);

-- CreateTable
CREATE TABLE "RoundUpRelease" (
    "seriesId" INTEGER NOT NULL,
    "releaseId" INTEGER NOT NULL,
    "issueId" INTEGER NOT NULL,

    CONSTRAINT "RoundUpRelease_pkey" PRIMARY KEY ("seriesId","releaseId")
);

-- CreateTable
CREATE TABLE "PostCount" (
    "postId" INTEGER NOT NULL,
    "hour" TIMESTAMP(3) NOT NULL,
    "outcome" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "PostCount_pkey" PRIMARY KEY ("postId","hour","outcome")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" BIGSERIAL NOT NULL,
    "destinationId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "kind" "DeliveryKind" NOT NULL,
    "subscriptionId" INTEGER,
    "eventId" INTEGER,
    "postId" INTEGER,
    "workspaceId" INTEGER,
    "status" "DeliveryStatus" NOT NULL DEFAULT 'queued',
    "urgent" BOOLEAN NOT NULL DEFAULT false,
    "yields" BOOLEAN NOT NULL DEFAULT false,
    "batchLimit" INTEGER,
    "dueAt" TIMESTAMP(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "providerId" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "settledAt" TIMESTAMP(3),
    "digest" "DigestKind",
    "coolsUntil" TIMESTAMP(3),
    "plannedAt" TIMESTAMP(3),
    "pressing" BOOLEAN NOT NULL DEFAULT false,
    "opened" BOOLEAN NOT NULL DEFAULT false,
    "clicked" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Batch" (
    "id" UUID NOT NULL,
    "channel" TEXT NOT NULL,
    "transport" TEXT NOT NULL,
    "deliveryIds" BIGINT[],
    "payload" BYTEA,
    "progress" JSONB,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "leaseToken" UUID,

    CONSTRAINT "Batch_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DeliveryCount" (
    "hour" TIMESTAMP(3) NOT NULL,
    "channel" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "DeliveryCount_pkey" PRIMARY KEY ("hour","channel","outcome")
);

-- CreateTable
CREATE TABLE "MailboxMail" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "mail" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "MailboxMail_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Provider" (
    "id" TEXT NOT NULL,
    "slotMs" INTEGER NOT NULL DEFAULT 0,
    "nextSlotAt" TIMESTAMP(3),
    "quota" INTEGER,
    "quotaLeft" INTEGER,
    "quotaResetAt" TIMESTAMP(3),
    "pausedUntil" TIMESTAMP(3),
    "pauseReason" TEXT,
    "pauses" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Provider_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ScanSpend" (
    "providerId" TEXT NOT NULL,
    "slice" TIMESTAMP(3) NOT NULL,
    "points" INTEGER NOT NULL,
    "ms" INTEGER NOT NULL,
    "checks" INTEGER NOT NULL,

    CONSTRAINT "ScanSpend_pkey" PRIMARY KEY ("providerId","slice")
);

-- CreateTable
CREATE TABLE "Throttle" (
    "key" TEXT NOT NULL,
    "fullAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Throttle_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "cursor" JSONB,
    "woken" BOOLEAN NOT NULL DEFAULT false,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "leaseToken" UUID,

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "SignInLink_email_idx" ON "SignInLink"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Member_feedTokenHash_key" ON "Member"("feedTokenHash");

-- CreateIndex
CREATE INDEX "Member_userId_idx" ON "Member"("userId");

-- CreateIndex
CREATE INDEX "ReadMark_workspaceId_idx" ON "ReadMark"("workspaceId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");

-- CreateIndex
CREATE INDEX "Invitation_email_idx" ON "Invitation"("email");

-- CreateIndex
CREATE INDEX "Invitation_invitedBy_idx" ON "Invitation"("invitedBy");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_workspaceId_email_key" ON "Invitation"("workspaceId", "email");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_keyHash_key" ON "ApiKey"("keyHash");

-- CreateIndex
CREATE INDEX "ApiKey_workspaceId_idx" ON "ApiKey"("workspaceId");

-- CreateIndex
CREATE INDEX "ApiKey_userId_idx" ON "ApiKey"("userId");

-- CreateIndex
CREATE INDEX "Import_workspaceId_idx" ON "Import"("workspaceId");

-- CreateIndex
CREATE INDEX "Project_source_dueAt_idx" ON "Project"("source", "dueAt");

-- CreateIndex
CREATE INDEX "Project_source_host_dueAt_idx" ON "Project"("source", "host", "dueAt") WHERE (host <> ''::text);

-- CreateIndex
CREATE INDEX "Project_repository_idx" ON "Project"("repository") WHERE (repository IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Project_source_key_key" ON "Project"("source", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Project_source_upstreamId_key" ON "Project"("source", "upstreamId");

-- CreateIndex
CREATE INDEX "FormerName_projectId_idx" ON "FormerName"("projectId");

-- CreateIndex
CREATE INDEX "Release_words_idx" ON "Release" USING GIN ("words");

-- CreateIndex
CREATE UNIQUE INDEX "Release_projectId_tag_key" ON "Release"("projectId", "tag");

-- CreateIndex
CREATE INDEX "Enrichment_createdAt_idx" ON "Enrichment"("createdAt") WHERE (tag IS NULL);

-- CreateIndex
CREATE INDEX "Enrichment_summaryKey_idx" ON "Enrichment"("summaryKey") WHERE ("summaryKey" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Enrichment_releaseId_repository_key" ON "Enrichment"("releaseId", "repository");

-- CreateIndex
CREATE INDEX "Event_findingId_idx" ON "Event"("findingId") WHERE ("findingId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Event_releaseId_idx" ON "Event"("releaseId");

-- CreateIndex
CREATE INDEX "Event_at_idx" ON "Event"("at") WHERE ("releaseId" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Event_projectId_kind_subject_episode_key" ON "Event"("projectId", "kind", "subject", "episode");

-- CreateIndex
CREATE UNIQUE INDEX "Address_email_key" ON "Address"("email");

-- CreateIndex
CREATE INDEX "Address_suppressed_idx" ON "Address"("id") WHERE ("suppressedAt" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "ChatInstall_linkHash_key" ON "ChatInstall"("linkHash");

-- CreateIndex
CREATE INDEX "ChatInstall_workspaceId_idx" ON "ChatInstall"("workspaceId");

-- CreateIndex
CREATE UNIQUE INDEX "ChatInstall_channel_teamId_key" ON "ChatInstall"("channel", "teamId");

-- CreateIndex
CREATE INDEX "Destination_addressId_idx" ON "Destination"("addressId");

-- CreateIndex
CREATE INDEX "Destination_installId_idx" ON "Destination"("installId") WHERE ("installId" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Destination_own_key" ON "Destination"("channel", "target") WHERE (own);

-- CreateIndex
CREATE UNIQUE INDEX "Destination_workspaceId_channel_target_key" ON "Destination"("workspaceId", "channel", "target") WHERE ("workspaceId" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Destination_verifyTokenHash_key" ON "Destination"("verifyTokenHash") WHERE ("verifyTokenHash" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Subscription_destinationId_id_idx" ON "Subscription"("destinationId", "id");

-- CreateIndex
CREATE INDEX "Subscription_projectId_status_idx" ON "Subscription"("projectId", "status");

-- CreateIndex
CREATE INDEX "Subscription_ruled_idx" ON "Subscription"("projectId") WHERE (rule <> '{}'::jsonb);

-- CreateIndex
CREATE INDEX "Subscription_inactive_idx" ON "Subscription"("id") WHERE (status <> 'active'::"SubscriptionStatus");

-- CreateIndex
CREATE UNIQUE INDEX "Subscription_destinationId_projectId_key" ON "Subscription"("destinationId", "projectId");

-- CreateIndex
CREATE UNIQUE INDEX "Subscription_stackId_destinationId_key" ON "Subscription"("stackId", "destinationId") WHERE ("stackId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Confirmation_subscriptionId_idx" ON "Confirmation"("subscriptionId");

-- CreateIndex
CREATE INDEX "Confirmation_createdAt_idx" ON "Confirmation"("createdAt") WHERE (NOT used);

-- CreateIndex
CREATE INDEX "UnsubscribeToken_subscriptionId_idx" ON "UnsubscribeToken"("subscriptionId");

-- CreateIndex
CREATE INDEX "DigestLink_destinationId_idx" ON "DigestLink"("destinationId");

-- CreateIndex
CREATE INDEX "DigestLink_createdAt_idx" ON "DigestLink"("createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Stack_syncKeyHash_key" ON "Stack"("syncKeyHash");

-- CreateIndex
CREATE INDEX "Stack_workspaceId_idx" ON "Stack"("workspaceId");

-- CreateIndex
CREATE INDEX "Dependency_projectId_stackId_idx" ON "Dependency"("projectId", "stackId");

-- CreateIndex
CREATE INDEX "Dependency_heard_idx" ON "Dependency"("stackId", "projectId", "since") WHERE (heard);

-- CreateIndex
CREATE INDEX "Dependency_waiting_idx" ON "Dependency"("stackId", "direct" DESC, "source", "key") WHERE ("lookUp" = 'waiting'::"LookUp");

-- CreateIndex
CREATE UNIQUE INDEX "Dependency_stackId_source_key_version_key" ON "Dependency"("stackId", "source", "key", "version");

-- CreateIndex
CREATE INDEX "Finding_dismissedById_idx" ON "Finding"("dismissedById");

-- CreateIndex
CREATE UNIQUE INDEX "Finding_stackId_source_key_kind_subject_key" ON "Finding"("stackId", "source", "key", "kind", "subject");

-- CreateIndex
CREATE INDEX "Topic_workspaceId_idx" ON "Topic"("workspaceId");

-- CreateIndex
CREATE INDEX "Topic_projectId_idx" ON "Topic"("projectId") WHERE ("projectId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Reader_topicId_id_idx" ON "Reader"("topicId", "id");

-- CreateIndex
CREATE INDEX "Reader_inactive_idx" ON "Reader"("topicId", "id") WHERE (status <> 'active'::"SubscriptionStatus");

-- CreateIndex
CREATE UNIQUE INDEX "Reader_destinationId_topicId_key" ON "Reader"("destinationId", "topicId");

-- CreateIndex
CREATE INDEX "ReaderRequest_destinationId_idx" ON "ReaderRequest"("destinationId");

-- CreateIndex
CREATE INDEX "ReaderRequest_topicId_idx" ON "ReaderRequest"("topicId");

-- CreateIndex
CREATE INDEX "ReaderRequest_projectId_idx" ON "ReaderRequest"("projectId") WHERE ("projectId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "ReaderImport_topicId_idx" ON "ReaderImport"("topicId");

-- CreateIndex
CREATE INDEX "Post_topicId_id_idx" ON "Post"("topicId", "id");

-- CreateIndex
CREATE INDEX "Post_seriesId_idx" ON "Post"("seriesId") WHERE ("seriesId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Post_authorId_idx" ON "Post"("authorId");

-- CreateIndex
CREATE INDEX "Post_sending_idx" ON "Post"("id") WHERE (status = 'sending'::"PostStatus");

-- CreateIndex
CREATE INDEX "RoundUpProject_projectId_idx" ON "RoundUpProject"("projectId");

-- CreateIndex
CREATE INDEX "RoundUpRelease_releaseId_idx" ON "RoundUpRelease"("releaseId");

-- CreateIndex
CREATE INDEX "Delivery_subscriptionId_status_idx" ON "Delivery"("subscriptionId", "status");

-- CreateIndex
CREATE INDEX "Delivery_news_idx" ON "Delivery"("destinationId") WHERE ((status = 'queued'::"DeliveryStatus") AND (kind = 'event'::"DeliveryKind"));

-- CreateIndex
CREATE INDEX "Delivery_workspaceId_id_idx" ON "Delivery"("workspaceId", "id") WHERE ("workspaceId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Delivery_log_idx" ON "Delivery"("destinationId", "status", "id") WHERE ("workspaceId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Delivery_providerId_idx" ON "Delivery"("providerId") WHERE ("providerId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Delivery_postId_status_id_idx" ON "Delivery"("postId", "status", "id") WHERE ("postId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Delivery_channel_urgent_yields_dueAt_id_idx" ON "Delivery"("channel", "urgent" DESC, "yields", "dueAt", "id") WHERE ("dueAt" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Delivery_destinationId_key_key" ON "Delivery"("destinationId", "key");

-- CreateIndex
CREATE INDEX "Batch_channel_dueAt_idx" ON "Batch"("channel", "dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "MailboxMail_key_key" ON "MailboxMail"("key");

-- CreateIndex
CREATE INDEX "Job_kind_dueAt_idx" ON "Job"("kind", "dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Job_kind_key_key" ON "Job"("kind", "key");

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReadMark" ADD CONSTRAINT "ReadMark_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FormerName" ADD CONSTRAINT "FormerName_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Enrichment" ADD CONSTRAINT "Enrichment_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChatInstall" ADD CONSTRAINT "ChatInstall_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Destination" ADD CONSTRAINT "Destination_addressId_fkey" FOREIGN KEY ("addressId") REFERENCES "Address"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Destination" ADD CONSTRAINT "Destination_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Destination" ADD CONSTRAINT "Destination_installId_fkey" FOREIGN KEY ("installId") REFERENCES "ChatInstall"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Subscription" ADD CONSTRAINT "Subscription_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Subscription" ADD CONSTRAINT "Subscription_stackId_fkey" FOREIGN KEY ("stackId") REFERENCES "Stack"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Subscription" ADD CONSTRAINT "Subscription_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "Destination"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Confirmation" ADD CONSTRAINT "Confirmation_subscriptionId_fkey" FOREIGN KEY ("subscriptionId") REFERENCES "Subscription"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UnsubscribeToken" ADD CONSTRAINT "UnsubscribeToken_subscriptionId_fkey" FOREIGN KEY ("subscriptionId") REFERENCES "Subscription"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DigestLink" ADD CONSTRAINT "DigestLink_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "Destination"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Stack" ADD CONSTRAINT "Stack_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dependency" ADD CONSTRAINT "Dependency_stackId_fkey" FOREIGN KEY ("stackId") REFERENCES "Stack"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dependency" ADD CONSTRAINT "Dependency_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Finding" ADD CONSTRAINT "Finding_stackId_fkey" FOREIGN KEY ("stackId") REFERENCES "Stack"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Finding" ADD CONSTRAINT "Finding_dismissedById_fkey" FOREIGN KEY ("dismissedById") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Topic" ADD CONSTRAINT "Topic_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Topic" ADD CONSTRAINT "Topic_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reader" ADD CONSTRAINT "Reader_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reader" ADD CONSTRAINT "Reader_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "Destination"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReaderRequest" ADD CONSTRAINT "ReaderRequest_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReaderRequest" ADD CONSTRAINT "ReaderRequest_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "Destination"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReaderRequest" ADD CONSTRAINT "ReaderRequest_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReaderImport" ADD CONSTRAINT "ReaderImport_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReaderImportPart" ADD CONSTRAINT "ReaderImportPart_importId_fkey" FOREIGN KEY ("importId") REFERENCES "ReaderImport"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ArchiveCount" ADD CONSTRAINT "ArchiveCount_postId_fkey" FOREIGN KEY ("postId") REFERENCES "Post"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Post" ADD CONSTRAINT "Post_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Post" ADD CONSTRAINT "Post_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Post" ADD CONSTRAINT "Post_seriesId_fkey" FOREIGN KEY ("seriesId") REFERENCES "Post"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RoundUpProject" ADD CONSTRAINT "RoundUpProject_seriesId_fkey" FOREIGN KEY ("seriesId") REFERENCES "Post"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RoundUpProject" ADD CONSTRAINT "RoundUpProject_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RoundUpRelease" ADD CONSTRAINT "RoundUpRelease_seriesId_fkey" FOREIGN KEY ("seriesId") REFERENCES "Post"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RoundUpRelease" ADD CONSTRAINT "RoundUpRelease_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PostCount" ADD CONSTRAINT "PostCount_postId_fkey" FOREIGN KEY ("postId") REFERENCES "Post"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "Destination"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_postId_fkey" FOREIGN KEY ("postId") REFERENCES "Post"("id") ON DELETE CASCADE ON UPDATE CASCADE;
